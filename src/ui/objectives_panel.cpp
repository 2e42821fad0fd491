// What a scenario's script asks of the player.
#include "ground_marks.hpp"
#include "hud.hpp"

namespace echelon {
namespace {

/// A box, which is ticked or crossed.
void drawStateOf(const Objective& objective)
{
    constexpr float side = 11; ///< Points.
    const ImVec2 corner{ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y + 4};
    const auto at = [&](float across, float down) {
        return ImVec2(corner.x + across * side, corner.y + down * side);
    };
    ImDrawList* list = ImGui::GetWindowDrawList();
    if (objective.state == Objective::State::Done) {
        const std::array tick{at(0, 0.5F), at(0.35F, 0.9F), at(1, 0)};
        list->AddPolyline(tick.data(), tick.size(), ImGui::GetColorU32(theme::accent), ImDrawFlags_None,
                          2.0F);
    } else if (objective.state == Objective::State::Failed) {
        list->AddLine(at(0, 0), at(1, 1), ImGui::GetColorU32(theme::warning), 2);
        list->AddLine(at(1, 0), at(0, 1), ImGui::GetColorU32(theme::warning), 2);
    } else {
        list->AddRect(at(0, 0), at(1, 1), ImGui::GetColorU32(theme::plain));
    }
    ImGui::Dummy({side, side});
    ImGui::SameLine(0, 8);
}

} // namespace

void listObjectives(const PanelContext& context)
{
    const PlayerView& known = context.known();
    for (const Objective& objective : known.story.objectives) {
        const bool isOpen = objective.state == Objective::State::Open;
        Phrase words("{}", objective.text);
        if (isOpen && objective.dueAt && !known.isOver()) {
            words.add(" ({})", clockTimeOf(*objective.dueAt - std::min(*objective.dueAt, known.tick)));
        }
        drawStateOf(objective);
        wrappedText(isOpen ? theme::plain : theme::dim, words);
        if (objective.area && ImGui::IsItemClicked()) {
            context.controls().camera().lookAt(
                {objective.area->centre.x.toFloat(), objective.area->centre.z.toFloat()});
        }
    }
}

float drawObjectives(const PanelContext& context, float top, Replacement& replacement)
{
    constexpr float widest = 300;
    constexpr float forReports = 120; ///< Points.
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const Story& story = context.known().story;
    if (story.objectives.empty() && story.fault.empty() && !context.game.isTryingScenario()) {
        return screen.x;
    }
    const float width = std::min(widest, screen.x / 4);
    ImGui::SetNextWindowSizeConstraints(
        {}, {width, std::max(forReports, screen.y - top - theme::aboveFoot - forReports)});
    const Panel panel("Objectives", {{screen.x - theme::margin, top}, {1, 0}, {width, 0}},
                      context.game.holdsPointer() ? ImGuiWindowFlags_NoInputs : 0);
    if (context.game.isTryingScenario() && button("Back to the editor", {-FLT_MIN, 0}, true)) {
        replacement = [](Game& game) {
            game.returnToEditor();
            return Result<>();
        };
    }
    if (!story.fault.empty()) {
        wrappedText(theme::warning, story.fault);
    }
    if (!story.objectives.empty()) {
        smallText(theme::dim, "OBJECTIVES");
        listObjectives(context);
    }
    return ImGui::GetWindowPos().x;
}

void drawObjectiveAreas(const PanelContext& context)
{
    for (const Objective& objective : context.known().story.objectives) {
        if (objective.area && objective.state == Objective::State::Open) {
            const ImU32 colour = ImGui::GetColorU32(theme::accent);
            if (context.controls().viewMode() == ViewMode::Overhead) {
                outlineArea(context, *objective.area, colour);
            }
            labelPlace(context, objective.area->centre, objective.area->name, colour);
        }
    }
}

} // namespace echelon
