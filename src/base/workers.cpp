#include "echelon/base/workers.hpp"

#include <algorithm>
#include <thread>

#ifndef ECHELON_PLAIN_THREADS
#include <tbb/blocked_range.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <optional>
#endif

namespace echelon {
namespace {

int coreCount()
{
#ifdef ECHELON_PLAIN_THREADS
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
#else
    return tbb::info::default_concurrency();
#endif
}

} // namespace

#ifdef ECHELON_PLAIN_THREADS

// ThreadSanitizer cannot see how a packaged oneTBB synchronises, and would report every loop.
struct Workers::Arena {
    explicit Arena(int count) : threads(count) {}
    std::size_t threads;
};

void Workers::share(std::size_t count, std::size_t /*grain*/,
                    const std::function<void(std::size_t, std::size_t)>& body) const
{
    std::vector<std::thread> threads;
    for (std::size_t i = 0; i < arena_->threads; ++i) {
        threads.emplace_back(body, count * i / arena_->threads, count * (i + 1) / arena_->threads);
    }
    std::ranges::for_each(threads, &std::thread::join);
}

#else

struct Workers::Arena {
    explicit Arena(int count) : tasks(count)
    {
        if (count > coreCount()) {
            allowance.emplace(tbb::global_control::max_allowed_parallelism, count);
        }
    }

    std::optional<tbb::global_control> allowance;
    tbb::task_arena tasks;
};

void Workers::share(std::size_t count, std::size_t grain,
                    const std::function<void(std::size_t, std::size_t)>& body) const
{
    using Range = tbb::blocked_range<std::size_t>;
    arena_->tasks.execute([&] {
        tbb::parallel_for(Range(0, count, grain),
                          [&](const Range& range) { body(range.begin(), range.end()); });
    });
}

#endif

Workers::Workers(int threads)
{
    // A few more than there are cores are allowed, so that a small machine can test what a larger one does.
    const int used = threads == 0 ? coreCount() : std::min(threads, std::max(coreCount(), 8));
    if (used > 1) {
        arena_ = std::make_shared<Arena>(used);
    }
}

} // namespace echelon
