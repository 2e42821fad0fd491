#pragma once

#include "fonts.hpp"
#include "panel_context.hpp"
#include "theme.hpp"

namespace echelon {

inline constexpr ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp;

inline ImU32 packed(Colour colour)
{
    return IM_COL32(colour.r, colour.g, colour.b, colour.a);
}

/// What has been drawn in this frame. ImGui's `UserData` points to it.
struct WidgetLog {
    Fonts& fonts;
    std::vector<Widget> widgets;
    bool wasClicked = false;
};

/// Notes the item just drawn, so that the console can find it by this label.
void noteWidget(std::string_view label, bool isCut = false);

/// The same for what is drawn without a window.
void noteArea(std::string_view label, ImVec2 low, ImVec2 high);
void noteClick(bool isClicked);
/// For text that is drawn and not noted, so that the present font comes to have its letters.
void noteLetters(std::string_view words);

/// A framed window that the game places.
class Panel {
public:
    struct Place {
        ImVec2 position;
        ImVec2 anchor; ///< The point of the panel that is there, from 0 to 1 on each axis.
        ImVec2 size;   ///< 0 on an axis fits what it holds.
        ImVec2 padding{12, 9};
    };

    Panel(const char* name, const Place& place, ImGuiWindowFlags flags = 0);
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    ~Panel() { ImGui::End(); }
};

// Text goes through these, so that it is never taken for a format string or for a label with `##` in it.
void text(std::string_view words);
void text(ImVec4 colour, std::string_view words);
void smallText(ImVec4 colour, std::string_view words);
void wrappedText(ImVec4 colour, std::string_view words);
/// Ends in dots if it is wider than the room that is left.
void shortenedText(ImVec4 colour, std::string_view words);
void heading(std::string_view words);
/// With a button at its right. Returns whether that was clicked.
bool closableHeading(std::string_view words);

/// For the item just drawn, even if it is disabled.
void tooltip(std::string_view title, std::string_view body, std::string_view problem = {});
/// Beside the pointer. ImGui's own tooltips cannot serve, because it is not told where a drag in the world
/// is.
void pointerHint(const PanelContext& context, ImVec4 colour, std::string_view words);

/// What follows `###` in the label is its identity, and is not shown.
bool button(std::string_view label, ImVec2 size = {}, bool isLit = false);
/// For a name that a player has given, which may hold `##`. The caller gives it an identity.
bool nameButton(std::string_view name, float width, bool isLit);
void drawIcon(const Icon& icon, ImVec2 corner, float side, ImU32 colour,
              ImDrawList* list = ImGui::GetWindowDrawList());
/// As an item of its own, as high as a button.
void inlineIcon(const Icon& icon);

/// A button with a picture: over its caption if it is high enough, and otherwise beside it.
struct IconButton {
    std::string_view name; ///< Its identity.
    const Icon& icon;
    std::string_view caption;
    std::string_view corner; ///< Its key, or its price.
    bool isLit = false;
    bool isEnabled = true;

    bool draw(ImVec2 size) const;
};

/// A checkbox or a slider. Returns whether the value has changed.
bool tunableEditor(const TunableInfo& info, double& value, float width = -FLT_MIN);
/// A drop-down list. Returns whether the choice has changed.
bool chooser(const char* label, std::span<const std::string_view> names, std::size_t& chosen);
bool chooser(const char* label, std::size_t count, const std::function<std::string_view(std::size_t)>& nameAt,
             std::size_t& chosen);
template <class Enum>
bool enumChooser(const char* label, std::span<const std::string_view> names, Enum& chosen)
{
    auto index = static_cast<std::size_t>(chosen);
    const bool hasChanged = chooser(label, names, index);
    chosen = static_cast<Enum>(index);
    return hasChanged;
}
/// A slider. Returns whether the value has changed.
bool wholeNumber(const char* label, int& value, Range<int> range, ImGuiSliderFlags flags = 0);
void typeChooser(const Rules& rules, TypeId& type);
/// A field for up to `maxBytes` of text.
bool textField(const char* id, const char* hint, std::string& value, std::size_t maxBytes,
               ImGuiInputTextFlags flags = 0, ImGuiInputTextCallback callback = nullptr,
               void* data = nullptr);
/// The same for several lines.
bool textBox(const char* id, std::string& value, std::size_t maxBytes, int lines);
/// Puts the caret in the next `textField`, a frame or two from now.
void focusNextField(PanelContext& context);

bool checkbox(const char* label, bool& isOn);
/// A square of a team's colour, or a hollow one for an observer, before what comes next on the line.
void teamSwatch(const PanelContext& context, std::optional<Team> team);
/// On a map's preview.
void drawCamp(ImVec2 point, Colour colour, bool isOwn);

/// A stripe along the foot of the last control, such as a team's colour.
void underlineItem(Colour colour);

} // namespace echelon
