// The few who keep with a leader on foot when the rest of his company does not, and take his blows.
#pragma once

#include "targeting.hpp"

namespace echelon {

/// Makes up the numbers of each from the men who are near him.
void musterBodyguards(SimState& state);

/// The leader whom this man is to keep with now, in place of his file or his post.
std::optional<UnitIndex> findWardOf(const SimState& state, UnitIndex unit);
/// The same, and at once if nobody is on foot.
inline std::optional<UnitIndex> wardOf(const SimState& state, UnitIndex unit)
{
    return state.avatars.empty() ? std::nullopt : findWardOf(state, unit);
}
/// What he does about that. `atHand` is what he would do if he stayed where he is.
Targeting attend(const SimState& state, UnitIndex unit, UnitIndex ward, const Targeting& atHand);

/// Who would step into a blow at this man, if he is a leader on foot and has any of his company beside him.
std::optional<UnitIndex> shieldOf(const SimState& state, UnitIndex unit, Vec2 blowFrom);

} // namespace echelon
