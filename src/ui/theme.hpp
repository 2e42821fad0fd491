#pragma once

// Slate and brass: the colours, fonts and frames that every panel shares.

#include <imgui.h>

namespace echelon::theme {

inline const ImVec4 plain{0.94F, 0.92F, 0.86F, 1};
inline const ImVec4 accent{0.96F, 0.8F, 0.44F, 1};
inline const ImVec4 dim{0.66F, 0.7F, 0.76F, 1};
inline const ImVec4 warning{1.0F, 0.54F, 0.44F, 1};
inline constexpr float margin = 8;
/// Where the panels under the top bar begin.
inline constexpr float belowBar = 50;
/// What the minimap and the selection panel take.
inline constexpr float aboveFoot = 186;

enum class Font { Body, Small, Heading, Title };
inline constexpr int fontCount = 4;

void apply();

class UsingFont {
public:
    explicit UsingFont(Font font);
    UsingFont(const UsingFont&) = delete;
    UsingFont& operator=(const UsingFont&) = delete;
    ~UsingFont() { ImGui::PopFont(); }
};

/// A sheen and brass corners, for the window that has just begun.
void decorateWindow();

} // namespace echelon::theme
