#pragma once

#include "tools.hpp"

namespace echelon {

/// What the man or group that was last clicked is doing and why, and what the opponent has in mind.
class InspectTab {
public:
    void draw(const PanelContext& context);

private:
    void followSelection(const PanelContext& context);

    int gesturesSeen_ = 0;
    UnitHandle firstSelected_;
};

} // namespace echelon
