// What a series of duels has come to so far.
#include "duels_tab.hpp"

namespace echelon {
namespace {

const ImVec4 wonColour{0.2F, 0.45F, 0.28F, 1};
const ImVec4 lostColour{0.5F, 0.22F, 0.2F, 1};

Phrase describe(const WinRate& rate)
{
    const auto [least, most] = rate.interval();
    return Phrase("the first side wins {} of {}: {:.0f}%, and likely {:.0f} to {:.0f}%", rate.wins,
                  rate.trials, rate.share() * 100, least * 100, most * 100);
}

/// The win rate against the swept number, in the band of its uncertainty. A click chooses a step.
void drawCurve(const DuelBench& bench, const std::vector<double>& values, std::size_t& shownStep)
{
    constexpr float height = 96;
    constexpr float axisRoom = 40;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, height + ImGui::GetTextLineHeightWithSpacing() + 8};
    const bool isClicked = ImGui::InvisibleButton("Curve", size);
    noteWidget("Curve");
    const float stride = (size.x - axisRoom) / static_cast<float>(values.size());
    const auto pointOf = [&](std::size_t step, double share) {
        return ImVec2(corner.x + axisRoom + stride * (static_cast<float>(step) + 0.5F),
                      corner.y + 8 + height * static_cast<float>(1 - share));
    };
    ImDrawList* list = ImGui::GetWindowDrawList();
    const ImU32 dim = ImGui::GetColorU32(theme::dim);
    const ImU32 accent = ImGui::GetColorU32(theme::accent);
    const theme::UsingFont font(theme::Font::Small);
    for (const double share : {0.0, 0.5, 1.0}) {
        const float y = pointOf(0, share).y;
        list->AddLine({corner.x + axisRoom, y}, {corner.x + size.x, y},
                      ImGui::GetColorU32(ImGuiCol_Text, 0.2F));
        list->AddText({corner.x, y - ImGui::GetFontSize() / 2}, dim,
                      Phrase("{:.0f}%", share * 100).terminated());
    }
    for (std::size_t step = 0; step < values.size(); ++step) {
        const WinRate rate = bench.winRateAt(step);
        const auto [least, most] = rate.interval();
        const ImVec2 point = pointOf(step, rate.share());
        const Phrase label("{:.4g}", values[step]);
        if (const float width = ImGui::CalcTextSize(label.terminated()).x; width < stride || step % 2 == 0) {
            list->AddText({point.x - width / 2, pointOf(step, 0).y + 4}, step == shownStep ? accent : dim,
                          label.terminated());
        }
        if (rate.trials == 0) {
            continue;
        }
        list->AddLine(pointOf(step, least), pointOf(step, most),
                      ImGui::GetColorU32(ImGuiCol_CheckMark, 0.25F), 9);
        if (step > 0) {
            list->AddLine(pointOf(step - 1, bench.winRateAt(step - 1).share()), point, accent, 2);
        }
        list->AddCircleFilled(point, step == shownStep ? 6.0F : 3.5F, accent);
    }
    if (isClicked) {
        const float across = std::max(0.0F, ImGui::GetIO().MousePos.x - corner.x - axisRoom);
        shownStep = std::min(static_cast<std::size_t>(across / stride), values.size() - 1);
    }
}

/// A tile for each, which tells whether it was won in a letter too.
const Trial* drawTrials(const DuelBench& bench, std::size_t step)
{
    constexpr float side = 22;
    const Trial* clicked = nullptr;
    for (const Trial& trial : bench.trialsAt(step)) {
        if (ImGui::GetContentRegionAvail().x < side) {
            ImGui::NewLine();
        }
        ImGui::PushStyleColor(ImGuiCol_Button, trial.isWon ? wonColour : lostColour);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
        clicked = button(Phrase("{}###Seed {}", trial.isWon ? 'W' : 'L', trial.seed), {side, side}) ? &trial
                                                                                                    : clicked;
        ImGui::PopStyleVar();
        ImGui::PopStyleColor();
        tooltip(
            Phrase("Seed {}: {}", trial.seed, trial.isWon ? "won" : "not won"),
            Phrase("After {:.0f} s, {} men were left against {}.\nClick to watch it, in place of this match.",
                   trial.seconds, trial.menLeft[0], trial.menLeft[1]));
        ImGui::SameLine(0, 3);
    }
    ImGui::NewLine();
    return clicked;
}

} // namespace

const Trial* drawDuelResults(const DuelBench& bench, std::size_t& shownStep)
{
    if (!bench.series() || bench.trials().empty()) {
        return nullptr;
    }
    const DuelSeries& series = *bench.series();
    ImGui::Separator();
    if (series.sweep) {
        drawCurve(bench, series.sweep->values, shownStep);
    }
    const std::string subject =
        series.sweep ? fmt::format("With {} at {}", series.nameOfSweep(), series.sweep->values[shownStep])
                     : capitalised(series.row.name);
    wrappedText(theme::plain, Phrase("{}, {}", subject, describe(bench.winRateAt(shownStep))));
    tooltip("Likely", "The true rate lies in that range nineteen times in twenty. More seeds narrow it.");
    return drawTrials(bench, shownStep);
}

} // namespace echelon
