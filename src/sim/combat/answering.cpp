#include "answering.hpp"

#include "../groups/groups.hpp"
#include "missiles.hpp"

#include "echelon/world/battlements.hpp"

namespace echelon {

bool answerFire(SimState& state, UnitGroup& group, const EngagementRules& rules)
{
    constexpr int patience = 3 * ticksPerSecond;
    constexpr Fixed beyondRange = 6_fx; ///< Metres.
    Engagement& engagement = group.engagement;
    UnitGroup& commander = state.groups[state.groups.commanderOf(group.handle)];
    const bool guards = !commander.orders.empty() && commander.orders.front().kind == OrderKind::Guard &&
                        commander.orders.size() < maxQueuedOrders;
    const bool isHelpless = rules.threat && !group.isDirected() && !engagement.isOn && !commander.halt.isOn &&
                            (commander.orders.empty() || guards) &&
                            state.typeOf(rules.threat).weapon.shoots() &&
                            !embrasureAt(state.world, state.units.position(group.leader.unit));
    engagement.helplessTicks = isHelpless ? engagement.helplessTicks + ticksBetweenGlances : 0;
    if (engagement.helplessTicks < patience) {
        return false;
    }
    engagement.helplessTicks = 0;
    const UnitIndex shooter = state.units.indexOf(rules.threat);
    const Vec3 his = state.units.positions[shooter];
    const std::vector<UnitHandle> all = state.groups.followersOf(commander.handle);
    const Destination here = placeOf(state, all);
    if (rules.latitude == Latitude::Chases && !state.units.states[shooter].isBuilding() &&
        state.typeOf(group.leader.unit).role != Role::Support &&
        canReach(state, state.units.indexOf(group.leader.unit), his)) {
        gatherAt(commander, here);
        commander.orders.insert(commander.orders.begin(),
                                Order::to(OrderKind::AttackMove, Destination::at(his)));
    } else {
        const Fixed exposed =
            length(state.units.position(state.units.nearestTo(his.flat(), all)).flat() - his.flat());
        const Fixed back = rangeAgainst(state, shooter, *here.height) + beyondRange - exposed;
        if (guards || back <= beyondRange / 2) {
            return false;
        }
        commander.orders.push_back({.goal = {here.point + withLength(here.point - his.flat(), back)},
                                    .facing = headingOf(his.flat() - here.point)});
    }
    engagement.threat = {};
    return true;
}

} // namespace echelon
