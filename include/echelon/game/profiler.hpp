#pragma once

#include "echelon/base/phase_times.hpp"
#include "echelon/base/workers.hpp"
#include "echelon/sim/tick_times.hpp"

#include <string>
#include <vector>

namespace echelon {

enum class FramePhase { Input, Ticks, Culling, Drawing, Panels };
inline constexpr std::array<std::string_view, 5> framePhaseNames{"input", "ticks", "culling", "drawing",
                                                                 "panels"};
using FrameTimes = PhaseTimes<FramePhase, framePhaseNames.size()>;

/// Keeps the zones of the last few seconds by thread, and those of the worst tick and frame. It is always on,
/// so that a hitch can be looked at afterwards, and it never allocates.
class Profiler {
public:
    using Instant = std::chrono::steady_clock::time_point;
    // Worker N, from 1, is thread N + 1. Worker 0 is whichever thread runs the tick.
    static constexpr int mainThread = 0;
    static constexpr int tickThread = 1;

    struct Span {
        std::string_view name;
        int thread = mainThread;
        int depth = 0; ///< In how many others of its thread it lies.
        Instant start;
        Instant end;

        float milliseconds() const { return std::chrono::duration<float, std::milli>(end - start).count(); }
    };

    /// A tick or a frame, with what lay within it or ran beside it.
    struct Capture {
        Span whole;
        std::uint32_t tick = 0;
        std::vector<Span> spans; ///< None until there has been one.
    };
    enum class Subject { LastFrame, WorstFrame, LastTick, WorstTick };

    Profiler();

    void noteTick(std::uint32_t tick, const TickTimes& times, const Workers& workers, bool hadOwnThread);
    void noteFrame(const FrameTimes& times);
    void forgetWorst();

    /// It lasts until the next call.
    const Capture& capture(Subject subject);
    /// In the Trace Event format, which Perfetto opens: the last seconds, and the worst tick and frame.
    std::string trace() const;
    static std::string nameOfThread(int thread);

private:
    void add(const Span& span);
    /// Fills in its spans.
    void gather(Capture& capture) const;
    void noteWhole(Subject last, Subject worst, const Span& whole);
    Capture& of(Subject subject) { return captures_[static_cast<std::size_t>(subject)]; }

    std::vector<Span> recent_; ///< A ring.
    std::size_t added_ = 0;
    std::uint32_t tick_ = 0;
    std::array<Capture, 4> captures_; ///< By `Subject`.
};

} // namespace echelon
