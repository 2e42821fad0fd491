#include "planning.hpp"

#include "../groups/groups.hpp"
#include "falling_in.hpp"
#include "leading.hpp"
#include "march_planner.hpp"
#include "plots.hpp"
#include "rescue.hpp"
#include "second_thoughts.hpp"
#include "trail_laying.hpp"

namespace echelon {
namespace {

/// Returns the work left in the budget.
int planGroups(SimState& state, RouteFinder& finder, int budget)
{
    std::vector<UnitGroup*> waiting;
    for (UnitGroup& group : state.groups.all()) {
        if (group.planTicket != 0) {
            waiting.push_back(&group);
        }
    }
    std::ranges::sort(waiting, {}, &UnitGroup::planTicket);

    for (UnitGroup& group : state.groups.all()) {
        if (budget > 0 && group.march && group.march->isFallingIn) {
            budget -= fallIn(state, group, waiting.empty() ? budget : (budget + 1) / 2);
        }
    }
    Bookings bookings(state);
    for (UnitGroup* group : waiting) {
        const Order& order = state.groups.orderOf(group->handle);
        if (budget <= 0 ||
            (order.followsTarget() && !state.units.contains(order.target) && !order.seeksRemembered())) {
            continue;
        }
        const bool hasNothingToPlan =
            group->march && order.kind != OrderKind::Lead && !shouldExtendMarch(state, *group);
        budget -= hasNothingToPlan ? 0 : claimPlot(state, *group, waiting);
        group->planTicket = 0;
        if (order.kind == OrderKind::Lead) {
            budget -= planFollowing(state, finder, *group);
        } else if (!hasNothingToPlan) {
            budget -= (group->march ? extendMarch : planMarch)(state, finder, bookings, *group);
        }
    }
    for (UnitGroup& group : state.groups.all()) {
        budget -= budget > 0 ? thinkAgain(state, finder, bookings, group) : 0;
    }
    return budget;
}

} // namespace

void planRoutes(SimState& state, RouteFinder& finder)
{
    // Those who are lost have a share of their own, or a large army's plans would leave them standing.
    constexpr int leastShareDivisor = 4;
    // Nor may planning take longer than the rest of a tick does.
    constexpr int unitsForEachWork = 18;
    constexpr int leastWork = 2400; ///< With less, the companies of a large battle are slow to obey.
    const int whole = std::min(state.tunables.searchBudget,
                               std::max(leastWork, static_cast<int>(state.units.size()) / unitsForEachWork));
    int budget = std::max(planGroups(state, finder, whole), whole / leastShareDivisor);
    const std::vector<SoldierState>& states = state.units.states;
    for (UnitIndex unit = 0; budget > 0 && unit < states.size(); ++unit) {
        if (states[unit].is(Activity::Lost) && state.units.assignments[unit].posting == Posting::Settled) {
            budget -= rescue(state, finder, unit);
        }
    }
}

bool shouldExtendMarch(const SimState& state, const UnitGroup& group)
{
    constexpr int longestTrail = 3000;
    constexpr Angle sharpestWheel = Angle::fromDegrees(110);
    const March& march = *group.march;
    const Trail& trail = march.trails.front();
    const Fixed beforeWheel = trail.end() - march.anchor - march.lead - wheelingDistance(march.halfWidth);
    if (!march.keepsRanks || !march.mayExtend || march.isFallingIn || march.waypoint || beforeWheel > 12_fx ||
        beforeWheel < 0_fx || trail.lastStation() > longestTrail) {
        return false;
    }
    const auto next = nextLeg(group);
    return next && !awaitsFlag(state, group) &&
           isWithin(headingOf(next->goal.point - march.route.back().flat()), headingOf(trail.lastDirection),
                    sharpestWheel);
}

} // namespace echelon
