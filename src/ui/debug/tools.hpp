// What the tabs of the debug panel share.
#pragma once

#include "../hud.hpp"

namespace echelon {

/// The counts, the clock's buttons, and the timeline of the live match.
void drawTimelineBar(const PanelContext& context, Replacement& wanted);

/// A list to choose from, which the console knows by `id`, and each choice by its name.
void chooser(std::string_view id, std::size_t& chosen, std::span<const std::string_view> names, float width);
/// A number that is typed. What is out of range is left alone.
void numberField(std::string_view id, double& value, Range<double> range, float width);
/// Before a control on the same line.
void fieldLabel(std::string_view words);
/// Lights the row of a table.
void markIfChanged(bool isChanged);
/// Writes a new file in the player's folder, and says where.
void exportFile(const PanelContext& context, std::string_view stem, std::string_view ending,
                const Result<std::string>& contents);

} // namespace echelon
