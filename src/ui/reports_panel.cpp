// What the player's leaders report, and in a battle that a rout decides, how both armies stand.
#include "hud.hpp"

namespace echelon {

void drawReports(const PanelContext& context, float topOfTools)
{
    constexpr float widest = 330;
    // It keeps its place whether or not anything is selected.
    constexpr float overSelection = 164; ///< Points.
    const auto reports = context.controls().reports().pressing(context.known().tick);
    if (reports.front() == nullptr) {
        return;
    }
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const Panel panel("Reports",
                      {{screen.x - theme::margin, std::min(screen.y - overSelection, topOfTools - 4)},
                       {1, 1},
                       {std::min(widest, screen.x / 3), 0},
                       {10, 6}},
                      context.controls().viewMode() == ViewMode::Overhead ? 0 : ImGuiWindowFlags_NoInputs);
    smallText(theme::dim, context.controls().viewMode() == ViewMode::Overhead
                              ? Phrase("REPORTS ({} goes there)", context.keyOf(Action::GoToAlarm))
                              : Phrase("REPORTS"));
    for (const Report* report : reports) {
        if (report == nullptr) {
            break;
        }
        const ImVec4 colour =
            report->urgency == Report::Urgency::Grave
                ? theme::warning
                : (report->urgency == Report::Urgency::Notable ? theme::accent : theme::plain);
        wrappedText(colour, report->text);
        if (ImGui::IsItemClicked()) {
            context.controls().goTo(*report);
        }
    }
}

void drawStrengths(const PanelContext& context, Gap gap)
{
    constexpr float widest = 440;
    constexpr float height = 18;
    const PlayerView& known = context.known();
    std::array<int, 2> steady{}; ///< Ours, and theirs.
    std::array<int, 2> mustered{};
    std::array<Team, 2> shown{known.team, known.team};
    for (int number = teamCount - 1; number >= 0; --number) {
        const auto team = static_cast<Team>(number);
        const std::size_t whose = known.isFriendly(team) ? 0 : 1;
        steady[whose] += known.sideOf(team).steady;
        mustered[whose] += known.sideOf(team).mustered;
        shown[whose] = whose == 1 && known.sideOf(team).isPlaying ? team : shown[whose];
    }
    const float width = std::min(widest, gap.right - gap.left - 2 * theme::margin);
    const float middle =
        std::clamp(ImGui::GetIO().DisplaySize.x / 2, gap.left + theme::margin + width / 2,
                   std::max(gap.left + theme::margin + width / 2, gap.right - theme::margin - width / 2));
    const Panel panel("Strengths", {{middle, theme::margin}, {0.5F, 0}, {width, 0}, {8, 8}});
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float half = ImGui::GetContentRegionAvail().x / 2;
    ImGui::Dummy({2 * half, height});
    noteWidget("Strengths");
    tooltip("Men who still stand",
            Phrase("An army breaks when fewer than {}% of its men are alive and not in flight. "
                   "The white marks show that.",
                   known.terms.routPercent));
    ImDrawList* list = ImGui::GetWindowDrawList();
    const theme::UsingFont font(theme::Font::Small);
    for (const std::size_t whose : {0U, 1U}) {
        const float outward = whose == 0 ? -1 : 1;
        const auto along = [&](float share) { return corner.x + half + outward * (2 + (half - 2) * share); };
        const auto fill = [&](float from, float to, ImU32 colour) {
            list->AddRectFilled({std::min(from, to), corner.y}, {std::max(from, to), corner.y + height},
                                colour);
        };
        const float share =
            static_cast<float>(steady[whose]) / static_cast<float>(std::max(1, mustered[whose]));
        const float mark = along(static_cast<float>(known.terms.routPercent) / 100);
        fill(along(0), along(1), IM_COL32(10, 12, 16, 255));
        fill(along(0), along(std::min(1.0F, share)), packed(context.desktop.palette.of(shown[whose])));
        fill(mark - 1, mark + 1, IM_COL32_WHITE);
        const Phrase count("{}", steady[whose]);
        const std::string_view digits = count;
        const ImVec2 size = ImGui::CalcTextSize(digits.data(), digits.data() + digits.size());
        list->AddText({std::floor(along(0) + outward * 6 - (whose == 0 ? size.x : 0)),
                       std::floor(corner.y + (height - size.y) / 2)},
                      IM_COL32_WHITE, digits.data(), digits.data() + digits.size());
    }
}

} // namespace echelon
