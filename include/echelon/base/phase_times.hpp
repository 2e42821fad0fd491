#pragma once

#include <array>
#include <chrono>
#include <numeric>
#include <span>

namespace echelon {

/// A stretch of one thread's time: a phase of a tick or frame, or a worker's part in a parallel loop.
struct Zone {
    std::size_t index = 0; ///< Of the phase, or of the worker.
    std::chrono::steady_clock::time_point start;
    std::chrono::steady_clock::time_point end;
};

/// How long each phase of a tick or frame took, for the debug panel and the console. Nothing may depend on
/// it.
template <class Phase, std::size_t Count>
class PhaseTimes {
public:
    /// Adds to the time that the phase has taken.
    template <class Work>
    void measure(Phase phase, Work&& work)
    {
        const auto start = std::chrono::steady_clock::now();
        work();
        const Zone zone{static_cast<std::size_t>(phase), start, std::chrono::steady_clock::now()};
        milliseconds_[zone.index] += std::chrono::duration<float, std::milli>(zone.end - start).count();
        if (zoneCount_ < zones_.size()) {
            zones_[zoneCount_++] = zone;
        }
    }

    /// In their order. A phase may come more than once.
    std::span<const Zone> zones() const { return {zones_.data(), zoneCount_}; }
    const std::array<float, Count>& milliseconds() const { return milliseconds_; }
    std::chrono::duration<double> total() const
    {
        return std::chrono::duration<double, std::milli>(
            std::reduce(milliseconds_.begin(), milliseconds_.end()));
    }

private:
    std::array<float, Count> milliseconds_{};
    std::array<Zone, 2 * Count> zones_{};
    std::size_t zoneCount_ = 0;
};

} // namespace echelon
