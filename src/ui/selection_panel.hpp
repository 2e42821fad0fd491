#pragma once

#include "hud.hpp"
#include "selection_summary.hpp"

namespace echelon {

/// What is selected, with its actions and the control groups; or a hint, if nothing is. Returns the top edge
/// of what it has drawn at the right.
float drawSelectionPanel(const PanelContext& context, SelectionSummary& summary);

/// Where it stands, from left to right.
Gap roomAtFoot();

/// The tiles for orders, formations and the chain of command.
void drawCommandTiles(const PanelContext& context, const SelectionSummary& summary);

} // namespace echelon
