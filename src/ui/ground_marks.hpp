// Outlines and names that the panels draw over the world.
#pragma once

#include "widgets.hpp"

namespace echelon {

void outlineArea(const PanelContext& context, const Area& area, ImU32 colour);
/// It follows the ground.
void drawGroundLine(const PanelContext& context, Vec2 from, Vec2 to, ImU32 colour, float width);
/// With `taken`, it is left out if it would lie over one of those, and otherwise joins them.
void labelPlace(const PanelContext& context, Vec2 place, std::string_view words, ImU32 colour,
                std::vector<ScreenRect>* taken = nullptr);

} // namespace echelon
