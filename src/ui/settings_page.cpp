#include "menu.hpp"

namespace echelon {
namespace {

struct Choice {
    std::string_view label;
    double value = 0;
};

/// A row for one of the player's tunables: a button for each choice, or without any, a slider or a checkbox.
void drawSetting(Game& game, std::string_view name, const char* label, std::span<const Choice> choices)
{
    constexpr float labelWidth = 236;
    const auto& tunable = *findTunable<PlayerTunables>(name);
    double value = tunable.get(game.settings().tunables);
    ImGui::PushID(label);
    ImGui::AlignTextToFramePadding();
    text(label);
    tooltip(label, tunable.info().help);
    ImGui::SameLine(labelWidth);

    const float width = std::floor((ImGui::GetContentRegionAvail().x + 3) /
                                   static_cast<float>(std::max<std::size_t>(choices.size(), 1))) -
                        3;
    for (const Choice& choice : choices) {
        if (button(Phrase("{0}###{1} {0}", choice.label, label), {width, 0}, value == choice.value) &&
            game.setTunable(name, choice.value)) {
            game.remember(name);
        }
        if (&choice != &choices.back()) {
            ImGui::SameLine(0, 3);
        }
    }
    if (choices.empty() && tunableEditor(tunable.info(), value)) {
        std::ignore = game.setTunable(name, value); // The editor keeps it in range.
    }
    if (choices.empty() && ImGui::IsItemDeactivatedAfterEdit()) {
        game.remember(name);
    }
    ImGui::PopID();
}

/// Those that leave room for the panels, so that nobody scales the way back off the screen.
std::span<const Choice> scalesThatFit()
{
    static constexpr std::array<Choice, 7> scales{
        {{"Auto", 0}, {"75%", 0.75}, {"100%", 1}, {"125%", 1.25}, {"150%", 1.5}, {"200%", 2}, {"300%", 3}}};
    const ImGuiIO& io = ImGui::GetIO();
    const double most =
        std::min(io.DisplaySize.x / 1024, io.DisplaySize.y / 576) * io.DisplayFramebufferScale.x;
    return std::span(scales).first(std::ranges::count_if(
        scales, [&](const Choice& scale) { return scale.value <= std::max(1.0, most + 0.001); }));
}

} // namespace

void drawSetting(Game& game, std::string_view name, const char* label)
{
    drawSetting(game, name, label, {});
}

void drawSettingsPage(Game& game)
{
    smallText(theme::accent, "PICTURE");
    drawSetting(game, "display.quality", "Quality",
                std::array<Choice, 4>{{{"Auto", 0}, {"Low", 1}, {"Medium", 2}, {"High", 3}}});
    drawSetting(game, "display.antialiasing", "Antialiasing",
                std::array<Choice, 5>{{{"Auto", 0}, {"Off", 1}, {"2x", 2}, {"4x", 4}, {"8x", 8}}});
    drawSetting(game, "display.scale", "Size of panels", scalesThatFit());
    drawSetting(game, "display.fullscreen", "Fullscreen");
    drawSetting(game, "display.vsync", "Vertical sync");
    smallText(theme::accent, "SOUND");
    drawSetting(game, "sound.volume", "Volume");
    smallText(theme::accent, "MOUSE");
    drawSetting(game, "camera.pan-speed", "Scroll speed");
    drawSetting(game, "camera.edge-scroll", "Scroll at the window's edges");
    drawSetting(game, "camera.confine-pointer", "Keep the pointer inside");
    drawSetting(game, "camera.invert-zoom", "Invert the wheel's zoom");
    drawSetting(game, "look.sensitivity", "Sensitivity on foot");
    drawSetting(game, "look.invert", "Invert on foot");
}

} // namespace echelon
