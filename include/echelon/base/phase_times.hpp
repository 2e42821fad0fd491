#pragma once

#include <array>
#include <chrono>
#include <numeric>

namespace echelon {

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
        milliseconds_[static_cast<std::size_t>(phase)] +=
            std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count();
    }

    const std::array<float, Count>& milliseconds() const { return milliseconds_; }
    std::chrono::duration<double> total() const
    {
        return std::chrono::duration<double, std::milli>(
            std::reduce(milliseconds_.begin(), milliseconds_.end()));
    }

private:
    std::array<float, Count> milliseconds_{};
};

} // namespace echelon
