#pragma once

#include <array>
#include <chrono>

namespace echelon {

/// How long each phase of a tick or frame took, for the debug panel's plots. Nothing else may depend on it.
template <class Phase, std::size_t Count>
class PhaseTimes {
public:
    template <class Work>
    void measure(Phase phase, Work&& work)
    {
        const auto start = std::chrono::steady_clock::now();
        work();
        milliseconds_[static_cast<std::size_t>(phase)] =
            std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count();
    }

    const std::array<float, Count>& milliseconds() const { return milliseconds_; }

private:
    std::array<float, Count> milliseconds_{};
};

} // namespace echelon
