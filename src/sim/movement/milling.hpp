// On broken ground the last few paces to a post can be against the stream, or along a ledge that is full.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// In place of an assignment's count of seconds milling.
inline constexpr std::uint8_t hasGivenUp = 255;

/// Those who have long been among the posts, or stuck fast, stay where they are. Call it once a second, after
/// the march should have ended.
void endMilling(SimState& state, const UnitGroup& commander);

/// Men who gave up in a crush are wedged, and no pushing parts them. Each gets a block of ground to himself,
/// the others moving up to make room. Returns whether any are still wedged, in which case call it again next
/// tick.
bool spreadOut(SimState& state, UnitGroup& commander);

} // namespace echelon
