// One man's mind: where he would go if nobody were in his way. It writes nobody else, so all can think at
// once.
#pragma once

#include "traffic.hpp"

namespace echelon {

/// Metres. So near, a man who stands or is homing counts as at his post.
inline constexpr Fixed besidePost = 0.55_fx;

inline constexpr Fixed nearPost = 1_fx; ///< Metres.
/// The share of his speed at which he goes back to where he stood.
inline constexpr Fixed stroll = 0.6_fx;

/// Metres. No straggler counts for more, so that one trapped man cannot hold up the rest.
inline constexpr Fixed mostLag = 6_fx;

/// Works out afresh the steering of one who is neither fighting nor possessed.
void steer(SimState& state, const Traffic& traffic, UnitIndex unit);

/// Whether one who is going nowhere yields, or stands firm.
Manner bearingAtRest(const SimState& state, UnitIndex unit);

} // namespace echelon
