#include "timings_tab.hpp"

#include <numeric>

namespace echelon {
namespace {

/// The same for a zone wherever it is shown.
ImU32 colourOfZone(std::string_view name)
{
    constexpr std::size_t hues = 37;
    const std::size_t sum = std::accumulate(name.begin(), name.end(), std::size_t{0},
                                            [](std::size_t so, char letter) { return so * 7 + letter; });
    return ImColor::HSV(static_cast<float>(sum % hues) / hues, 0.45F, 0.5F);
}

/// A row for each depth, from the least that the thread has.
void drawThread(const Profiler::Capture& capture, int thread)
{
    constexpr float nameWidth = 70;
    const float rowHeight = ImGui::GetTextLineHeight() + 4;
    int top = std::numeric_limits<int>::max();
    int bottom = -1;
    for (const Profiler::Span& span : capture.spans) {
        top = span.thread == thread ? std::min(top, span.depth) : top;
        bottom = span.thread == thread ? std::max(bottom, span.depth) : bottom;
    }
    if (bottom < top) {
        return;
    }
    text(theme::dim, Profiler::nameOfThread(thread));
    ImGui::SameLine(nameWidth);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::Dummy({width, rowHeight * static_cast<float>(bottom - top + 1)});
    const auto xOf = [&](Profiler::Instant instant) {
        const float share = Profiler::Span{.start = capture.whole.start, .end = instant}.milliseconds() /
                            std::max(capture.whole.milliseconds(), 1e-6F);
        return corner.x + width * std::clamp(share, 0.0F, 1.0F);
    };
    ImDrawList* list = ImGui::GetWindowDrawList();
    const Profiler::Span* pointed = nullptr;
    for (const Profiler::Span& span : capture.spans) {
        const ImVec2 low{xOf(span.start), corner.y + rowHeight * static_cast<float>(span.depth - top)};
        const ImVec2 high{std::max(low.x + 1, xOf(span.end) - 1), low.y + rowHeight - 1};
        if (span.thread != thread) {
            continue;
        }
        list->AddRectFilled(low, high, colourOfZone(span.name));
        if (const Phrase name("{}", span.name);
            ImGui::CalcTextSize(name.terminated()).x + 6 < high.x - low.x) {
            list->AddText({low.x + 3, low.y + 1}, ImGui::GetColorU32(theme::plain), name.terminated());
            noteArea(name, low, high);
        }
        pointed = ImGui::IsMouseHoveringRect(low, {high.x + 1, high.y + 1}) ? &span : pointed;
    }
    if (pointed != nullptr) {
        tooltip(pointed->name, Phrase("{:.3f} ms", pointed->milliseconds()));
    }
}

void drawCapture(const Profiler::Capture& capture)
{
    if (capture.spans.empty()) {
        text(theme::dim, "There has been none yet.");
        return;
    }
    text(Phrase("{:.2f} ms, at tick {}", capture.whole.milliseconds(), capture.tick));
    const theme::UsingFont font(theme::Font::Small);
    const int last = std::ranges::max(capture.spans, {}, &Profiler::Span::thread).thread;
    for (int thread = 0; thread <= last; ++thread) {
        drawThread(capture, thread);
    }
}

} // namespace

void History::plot(std::string_view name) const
{
    const float highest = std::ranges::max(values_);
    const float mean =
        std::accumulate(values_.begin(), values_.end(), 0.0F) / static_cast<float>(values_.size());
    ImGui::PushID(this);
    ImGui::PlotLines("##plot", values_.data(), static_cast<int>(values_.size()), static_cast<int>(next_),
                     nullptr, 0, std::max(highest, 0.1F), {ImGui::GetContentRegionAvail().x - 190, 32});
    ImGui::PopID();
    ImGui::SameLine();
    text(Phrase("{}\n{:.2f} ms, at most {:.2f}", name, mean, highest));
}

void TimingsTab::record(Game& game, Seconds elapsed)
{
    frames_.add(static_cast<float>(elapsed.count() * 1000));
    for (std::size_t i = 0; i < framePhases_.size(); ++i) {
        framePhases_[i].add(game.lastFrameTimes().milliseconds()[i]);
    }
    for (std::size_t i = 0; i < passes_.size(); ++i) {
        passes_[i].add(game.passTimes().value_or(PassTimes{})[i]);
    }
    if (std::exchange(lastTick_, game.client().look().tick) != game.client().look().tick) {
        for (std::size_t i = 0; i < tickPhases_.size(); ++i) {
            tickPhases_[i].add(game.workload().times.milliseconds()[i]);
        }
    }
}

void TimingsTab::draw(const PanelContext& context)
{
    constexpr std::array<std::string_view, 4> subjectNames{"Last frame", "Worst frame", "Last tick",
                                                           "Worst tick"};
    Profiler& profiler = context.game.profiler();
    for (std::size_t i = 0; i < subjectNames.size(); ++i) {
        const auto subject = static_cast<Profiler::Subject>(i);
        subject_ = button(subjectNames[i], {}, subject_ == subject) ? subject : subject_;
        ImGui::SameLine(0, 3);
    }
    ImGui::SameLine(0, 12);
    if (button("Forget")) {
        profiler.forgetWorst();
    }
    tooltip("Forget", "The worst are those since the match began, or since this was clicked.");
    ImGui::SameLine();
    if (button("Export trace")) {
        exportFile(context, "trace", "json", profiler.trace());
    }
    tooltip("Export trace", "The last seconds and the worst of each, as a file that Perfetto opens.");
    ImGui::BeginChild("Plots");
    drawCapture(profiler.capture(subject_));
    drawPlots();
    ImGui::EndChild();
}

void TimingsTab::drawPlots() const
{
    text(theme::accent, "Frame");
    frames_.plot("whole frame");
    for (std::size_t i = 0; i < framePhases_.size(); ++i) {
        framePhases_[i].plot(framePhaseNames[i]);
    }
    text(theme::accent, "Graphics card");
    for (std::size_t i = 0; i < passes_.size(); ++i) {
        passes_[i].plot(renderPassNames[i]);
    }
    text(theme::accent, "Tick");
    for (std::size_t i = 0; i < tickPhases_.size(); ++i) {
        tickPhases_[i].plot(tickPhaseNames[i]);
    }
}

} // namespace echelon
