#pragma once

#include "widgets.hpp"

namespace echelon {

/// The clock at the top left, and the buttons at the top right that open panels.
void drawTopBar(const PanelContext& context);

/// At most `most` of them, newest at the top.
void drawNotices(const PanelContext& context, std::size_t most);

/// What is selected, with its actions and the control groups; or a hint, if nothing is.
void drawSelectionPanel(const PanelContext& context);
/// The sappers' tools, if any are selected, and the count of the work being dragged out.
void drawWorkTools(const PanelContext& context, ImVec2 bottomRight);
/// Supply, stone and the army's size, on the line that is being drawn.
void drawStores(const PanelContext& context);
void drawRecruiting(const PanelContext& context, UnitHandle barracks);
void drawLesson(const PanelContext& context);
void drawEditor(const PanelContext& context);
void drawFirstPersonHud(const PanelContext& context);

} // namespace echelon
