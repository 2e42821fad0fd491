#include "planning.hpp"

#include "../groups/groups.hpp"
#include "leading.hpp"
#include "march_planner.hpp"
#include "plots.hpp"
#include "rescue.hpp"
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
    return budget;
}

} // namespace

void planRoutes(SimState& state, RouteFinder& finder)
{
    // Those who are lost have a share of their own, or a large army's plans would leave them standing.
    constexpr int leastShareDivisor = 4;
    int budget = std::max(planGroups(state, finder, state.tunables.searchBudget),
                          state.tunables.searchBudget / leastShareDivisor);
    const std::vector<SoldierState>& states = state.units.states;
    for (UnitIndex unit = 0; budget > 0 && unit < states.size(); ++unit) {
        if (states[unit].is(Activity::Lost)) {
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
    if (!march.keepsRanks || !march.mayExtend || march.waypoint || beforeWheel > 12_fx ||
        beforeWheel < 0_fx || trail.lastStation() > longestTrail) {
        return false;
    }
    const auto next = nextLeg(group);
    return next && !awaitsFlag(state, group) &&
           isWithin(headingOf(next->goal.point - march.route.back().flat()), headingOf(trail.lastDirection),
                    sharpestWheel);
}

} // namespace echelon
