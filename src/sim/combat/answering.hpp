#pragma once

#include "engagement_rules.hpp"

namespace echelon {

/// For a group that is shot at, and has found no straight way to answer: it marches on him by any way that
/// there is, or else out of his range. Call it at each glance. Returns whether its commander's orders have
/// changed.
bool answerFire(SimState& state, UnitGroup& group, const EngagementRules& rules);

} // namespace echelon
