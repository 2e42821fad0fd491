#include "echelon/base/workers.hpp"

#include "echelon/base/prefetch.hpp"

#include <algorithm>
#include <mutex>
#include <thread>
#include <vector>

#ifndef ECHELON_PLAIN_THREADS
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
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

class ZoneLog {
public:
    ZoneLog() { zones_.reserve(mostKept); }

    template <class Work>
    void measure(std::size_t thread, Work work)
    {
        const auto start = std::chrono::steady_clock::now();
        work();
        const Zone zone{thread, start, std::chrono::steady_clock::now()};
        if (const std::scoped_lock lock(mutex_); zones_.size() < mostKept) {
            zones_.push_back(zone);
        }
    }

    void take(const std::function<void(const Zone&)>& visit)
    {
        const std::scoped_lock lock(mutex_);
        std::ranges::for_each(zones_, std::cref(visit));
        zones_.clear();
    }

private:
    static constexpr std::size_t mostKept = 2048; ///< For when nobody takes them.

    std::mutex mutex_;
    std::vector<Zone> zones_;
};

} // namespace

#ifdef ECHELON_PLAIN_THREADS

// ThreadSanitizer cannot see how a packaged oneTBB synchronises, and would report every loop.
struct Workers::Arena {
    explicit Arena(int count) : threads(count) {}
    std::size_t threads;
    ZoneLog log;
};

void Workers::share(std::size_t count, std::size_t /*grain*/,
                    const std::function<void(std::size_t, std::size_t)>& body) const
{
    std::vector<std::thread> threads;
    for (std::size_t i = 0; i < arena_->threads; ++i) {
        threads.emplace_back([&, i] {
            arena_->log.measure(
                i, [&] { body(count * i / arena_->threads, count * (i + 1) / arena_->threads); });
        });
    }
    std::ranges::for_each(threads, &std::thread::join);
}

#else

constexpr std::size_t mostShares = 32;

struct Workers::Arena {
    explicit Arena(int count) : tasks(count)
    {
        if (count > coreCount()) {
            allowance.emplace(tbb::global_control::max_allowed_parallelism, count);
        }
    }

    std::optional<tbb::global_control> allowance;
    tbb::task_arena tasks;
    ZoneLog log;
};

void Workers::share(std::size_t count, std::size_t grain,
                    const std::function<void(std::size_t, std::size_t)>& body) const
{
    constexpr std::size_t piecesInAShare = 16;
    const std::size_t piece = std::max(grain, count / threads_ / piecesInAShare);
    const std::size_t shares = std::min({threads_, count / piece, mostShares});
    struct alignas(bytesInACacheLine) Cursor {
        std::atomic<std::size_t> taken = 0;
    };
    std::array<Cursor, mostShares> cursors;
    const auto work = [&](std::size_t own) {
        for (std::size_t turn = 0; turn < shares; ++turn) {
            const std::size_t share = (own + turn) % shares;
            const std::size_t begin = count * share / shares;
            const std::size_t end = count * (share + 1) / shares;
            for (std::size_t next = 0; (next = begin + cursors[share].taken.fetch_add(piece)) < end;) {
                body(next, std::min(end, next + piece));
            }
        }
    };
    const auto measuredWork = [&](std::size_t own) {
        arena_->log.measure(tbb::this_task_arena::current_thread_index(), [&] { work(own); });
    };
    arena_->tasks.execute(
        [&] { tbb::parallel_for(std::size_t{0}, shares, measuredWork, tbb::static_partitioner()); });
}

#endif

void Workers::takeZones(const std::function<void(const Zone&)>& visit) const
{
    if (arena_) {
        arena_->log.take(visit);
    }
}

Workers::Workers(int threads, Instructions instructions) : instructions_(instructions)
{
    // A few more than there are cores are allowed, so that a small machine can test what a larger one does.
    const int used = threads == 0 ? coreCount() : std::min(threads, std::max(coreCount(), 8));
    if (used > 1) {
        threads_ = used;
        arena_ = std::make_shared<Arena>(used);
    }
}

} // namespace echelon
