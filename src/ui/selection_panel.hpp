#pragma once

#include "selection_summary.hpp"
#include "widgets.hpp"

namespace echelon {

/// What is selected, with its actions and the control groups; or a hint, if nothing is.
void drawSelectionPanel(const PanelContext& context, SelectionSummary& summary);

/// The tiles for orders, formations and the chain of command.
void drawCommandTiles(const PanelContext& context, const SelectionSummary& summary);

} // namespace echelon
