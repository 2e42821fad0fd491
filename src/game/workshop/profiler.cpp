#include "echelon/game/profiler.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace echelon {
namespace {

constexpr std::size_t spansKept = 16384;
constexpr std::size_t mostSpansCaptured = 1024;

} // namespace

Profiler::Profiler() : recent_(spansKept)
{
    for (Capture& capture : captures_) {
        capture.spans.reserve(mostSpansCaptured);
    }
}

void Profiler::add(const Span& span)
{
    recent_[added_++ % spansKept] = span;
}

void Profiler::noteTick(std::uint32_t tick, const TickTimes& times, const Workers& workers, bool hadOwnThread)
{
    const std::span<const Zone> zones = times.zones();
    if (zones.empty()) {
        return;
    }
    constexpr int withinFrame = 2; ///< The frame, and its phase of ticks.
    const Span whole{"tick", hadOwnThread ? tickThread : mainThread, hadOwnThread ? 0 : withinFrame,
                     zones.front().start, zones.back().end};
    workers.takeZones([&](const Zone& zone) {
        if (zone.index > 0) {
            add({"parallel loop", tickThread + static_cast<int>(zone.index), 0, zone.start, zone.end});
        }
    });
    for (const Zone& zone : zones) {
        add({tickPhaseNames[zone.index], whole.thread, whole.depth + 1, zone.start, zone.end});
    }
    tick_ = tick;
    noteWhole(Subject::LastTick, Subject::WorstTick, whole);
}

void Profiler::noteFrame(const FrameTimes& times)
{
    const std::span<const Zone> zones = times.zones();
    for (const Zone& zone : zones) {
        add({framePhaseNames[zone.index], mainThread, 1, zone.start, zone.end});
    }
    if (!zones.empty()) {
        noteWhole(Subject::LastFrame, Subject::WorstFrame,
                  {"frame", mainThread, 0, zones.front().start, zones.back().end});
    }
}

void Profiler::noteWhole(Subject last, Subject worst, const Span& whole)
{
    add(whole);
    const auto keep = [&](Capture& capture) {
        capture.whole = whole;
        capture.tick = tick_;
    };
    keep(of(last));
    if (whole.milliseconds() > of(worst).whole.milliseconds()) {
        keep(of(worst));
        gather(of(worst));
    }
}

void Profiler::gather(Capture& capture) const
{
    const auto overlaps = [&](const Span& span) {
        return span.end > capture.whole.start && span.start < capture.whole.end;
    };
    // A tick's own stay while the game is paused, though the ring goes round.
    if (!capture.spans.empty() && capture.spans.front().start == capture.whole.start &&
        capture.spans.front().name == capture.whole.name) {
        return;
    }
    capture.spans.assign(1, capture.whole);
    for (std::size_t back = 1;
         back <= std::min(added_, spansKept) && capture.spans.size() < mostSpansCaptured; ++back) {
        const Span& span = recent_[(added_ - back) % spansKept];
        if (overlaps(span) && (span.thread != capture.whole.thread || span.depth > capture.whole.depth)) {
            capture.spans.push_back(span);
        }
    }
}

void Profiler::forgetWorst()
{
    for (const Subject subject : {Subject::WorstFrame, Subject::WorstTick}) {
        of(subject).whole = {};
        of(subject).spans.clear();
    }
}

const Profiler::Capture& Profiler::capture(Subject subject)
{
    if (!of(subject).whole.name.empty()) {
        gather(of(subject));
    }
    return of(subject);
}

std::string Profiler::nameOfThread(int thread)
{
    if (thread > tickThread) {
        return fmt::format("worker {}", thread - tickThread);
    }
    return thread == mainThread ? "main" : "slow ticks";
}

std::string Profiler::trace() const
{
    std::vector<Span> spans(recent_.begin(),
                            recent_.begin() + static_cast<std::ptrdiff_t>(std::min(added_, spansKept)));
    for (const Subject subject : {Subject::WorstFrame, Subject::WorstTick}) {
        std::ranges::copy(captures_[static_cast<std::size_t>(subject)].spans, std::back_inserter(spans));
    }
    const auto placeOf = [](const Span& span) { return std::tuple(span.start, span.thread, span.depth); };
    std::ranges::sort(spans, {}, placeOf);
    const auto isSame = [&](const Span& one, const Span& other) { return placeOf(one) == placeOf(other); };
    spans.erase(std::unique(spans.begin(), spans.end(), isSame), spans.end());

    using Microseconds = std::chrono::duration<double, std::micro>;
    auto events = nlohmann::json::array();
    std::set<int> threads;
    for (const Span& span : spans) {
        if (threads.insert(span.thread).second) {
            events.push_back({{"ph", "M"},
                              {"name", "thread_name"},
                              {"pid", 1},
                              {"tid", span.thread + 1},
                              {"args", {{"name", nameOfThread(span.thread)}}}});
        }
        events.push_back({{"ph", "X"},
                          {"name", span.name},
                          {"pid", 1},
                          {"tid", span.thread + 1},
                          {"ts", Microseconds(span.start - spans.front().start).count()},
                          {"dur", Microseconds(span.end - span.start).count()}});
    }
    return nlohmann::json{{"traceEvents", std::move(events)}, {"displayTimeUnit", "ms"}}.dump();
}

} // namespace echelon
