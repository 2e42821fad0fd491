#pragma once

#include "echelon/base/instructions.hpp"
#include "echelon/base/phase_times.hpp"

#include <cstddef>
#include <functional>
#include <memory>

namespace echelon {

/// Shares a loop among threads. To stay deterministic, the body must write only to its own range.
class Workers {
public:
    static constexpr int maxThreads = 256;

    /// 0 takes every core.
    explicit Workers(int threads = 1, Instructions instructions = bestInstructions());

    std::size_t threads() const { return threads_; }
    /// For the loops that have vector code.
    Instructions instructions() const { return instructions_; }

    /// For the profiler: calls `visit` with each thread's part in each loop since the last call.
    void takeZones(const std::function<void(const Zone&)>& visit) const;

    /// Calls `body(begin, end)` on pieces that together cover 0 to `count`. Loops of no more than `grain`
    /// stay on this thread. Each thread starts on the same share of every loop, so that it finds in its own
    /// cache what it wrote in the last, and then helps the others.
    template <class Body>
    void forRanges(std::size_t count, std::size_t grain, const Body& body) const
    {
        if (!arena_ || count <= grain) {
            body(std::size_t{0}, count);
        } else {
            share(count, grain, std::cref(body));
        }
    }

    /// Calls `body(index)` for each index from 0 to `count`.
    template <class Body>
    void forEach(std::size_t count, std::size_t grain, const Body& body) const
    {
        forRanges(count, grain, [&](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) {
                body(index);
            }
        });
    }

private:
    struct Arena;

    void share(std::size_t count, std::size_t grain,
               const std::function<void(std::size_t, std::size_t)>& body) const;

    std::shared_ptr<Arena> arena_;
    std::size_t threads_ = 1;
    Instructions instructions_;
};

} // namespace echelon
