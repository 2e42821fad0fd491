// What is shown while the player lays out works, or edits the ground.
#include "hud.hpp"

namespace echelon {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 5> tools{{
    {"Place", "Adds a ball of blocks. Drag to lay a level band."},
    {"Remove", "Takes out a ball of blocks. Drag to cut a level band."},
    {"Raise", "Lifts the ground, and anyone on it, for as long as the button is down."},
    {"Lower", "Sinks the ground. Below sea level, water runs in from beside."},
    {"Units", "Puts down units or a building."},
}};

void drawBrushOptions(const PanelContext& context, Brush& brush)
{
    ImGui::PushItemWidth(200);
    if (brush.tool == Brush::Tool::Units) {
        typeChooser(context.known().rules, brush.type);
        int team = static_cast<int>(brush.team);
        ImGui::SliderInt("Team", &team, 0, teamCount - 1, "%d", clamped);
        brush.team = static_cast<Team>(team);
        ImGui::BeginDisabled(context.known().rules[brush.type].isBuilding());
        ImGui::SliderInt("Count", &brush.count, 1, 1000, "%d", clamped | ImGuiSliderFlags_Logarithmic);
        ImGui::EndDisabled();
    } else {
        ImGui::SliderInt("Radius", &brush.radius, 0, Brush::largestRadius, "%d", clamped);
    }
    if (brush.tool == Brush::Tool::Place && ImGui::BeginCombo("Material", nameOf(brush.material).data())) {
        for (std::size_t i = 1; i < materialNames.size(); ++i) {
            if (ImGui::Selectable(materialNames[i].data(), brush.material == static_cast<Material>(i))) {
                brush.material = static_cast<Material>(i);
            }
        }
        ImGui::EndCombo();
    }
    ImGui::PopItemWidth();
}

} // namespace

float drawEditor(const PanelContext& context)
{
    Editor& editor = context.controls().editor();
    const Panel panel("Editor",
                      {{ImGui::GetIO().DisplaySize.x - theme::margin, theme::belowBar}, {1, 0}, {350, 0}});
    if (closableHeading("Editor")) {
        editor.setOpen(false);
    }
    for (std::size_t i = 0; i < tools.size(); ++i) {
        if (button(tools[i].first, {}, editor.brush().tool == static_cast<Brush::Tool>(i))) {
            editor.brush().tool = static_cast<Brush::Tool>(i);
        }
        tooltip(tools[i].first, tools[i].second);
        ImGui::SameLine();
    }
    ImGui::NewLine();
    drawBrushOptions(context, editor.brush());
    for (const Action action : {Action::Undo, Action::Redo}) {
        ImGui::BeginDisabled(!(action == Action::Undo ? editor.canUndo() : editor.canRedo()));
        if (button(Phrase("{} ({})", infoOf(action).label, context.keyOf(action)))) {
            context.controls().perform(action);
        }
        ImGui::EndDisabled();
        ImGui::SameLine();
    }
    return ImGui::GetWindowPos().x;
}

} // namespace echelon
