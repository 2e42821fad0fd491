#include "echelon/base/workers.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace echelon {

struct Workers::Arena : tbb::task_arena {
    using task_arena::task_arena;
};

Workers::Workers(int threads)
{
    const int cores = tbb::info::default_concurrency();
    const int used = threads == 0 ? cores : std::min(threads, cores);
    if (used > 1) {
        arena_ = std::make_shared<Arena>(used);
    }
}

void Workers::share(std::size_t count, std::size_t grain,
                    const std::function<void(std::size_t, std::size_t)>& body) const
{
    using Range = tbb::blocked_range<std::size_t>;
    arena_->execute([&] {
        tbb::parallel_for(Range(0, count, grain),
                          [&](const Range& range) { body(range.begin(), range.end()); });
    });
}

} // namespace echelon
