#pragma once

#include "echelon/ui/interface.hpp"

#include <imgui.h>

namespace echelon {

/// What every panel works with in a frame.
struct PanelContext {
    Game& game;
    const Desktop& desktop;

    /// Set by a panel that has just asked for a text field to take the keyboard, which takes a few frames.
    bool awaitsTextField = false;

    Match& match() const { return game.match(); }
    PlayerControls& controls() const { return game.match().controls(); }
    const SimState& state() const { return game.match().state(); }

    /// As the player's keyboard has them, such as "Shift+G".
    std::string labelOf(Chord chord) const;
    std::string keyOf(Action action) const;
};

namespace theme {

inline const ImVec4 accent{1.0F, 0.84F, 0.42F, 1};
inline const ImVec4 dim{0.64F, 0.68F, 0.74F, 1};
inline const ImVec4 warning{1.0F, 0.52F, 0.42F, 1};
inline constexpr float margin = 8;

void apply();

} // namespace theme

inline constexpr ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp;

/// For a window that is part of the HUD: no frame, and placed by the game.
inline constexpr ImGuiWindowFlags hudFlags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                             ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                                             ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoNav;

// Text goes through these, so that it is never taken for a format string or for a label with `##` in it.
void text(std::string_view words);
void text(ImVec4 colour, std::string_view words);
void wrappedText(ImVec4 colour, std::string_view words);

/// For the item just drawn, even if it is disabled.
void tooltip(std::string_view title, std::string_view body, std::string_view problem = {});

bool button(std::string_view label, ImVec2 size = {}, bool isLit = false);

/// Beside the pointer. ImGui's own tooltips cannot serve, because it is not told where a drag in the world
/// is.
void pointerHint(const PanelContext& context, ImVec4 colour, std::string_view words);
inline ImU32 packed(Colour colour)
{
    return IM_COL32(colour.r, colour.g, colour.b, colour.a);
}
/// A checkbox or a slider. Returns whether the value has changed.
bool tunableEditor(const TunableInfo& info, double& value, float width = -FLT_MIN);
void typeChooser(const Rules& rules, TypeId& type);
/// A field for up to `maxBytes` of text.
bool textField(const char* id, const char* hint, std::string& value, std::size_t maxBytes,
               ImGuiInputTextFlags flags = 0, ImGuiInputTextCallback callback = nullptr,
               void* data = nullptr);

} // namespace echelon
