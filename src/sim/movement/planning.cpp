#include "planning.hpp"

#include "../groups/groups.hpp"
#include "../missions/missions.hpp"
#include "falling_in.hpp"
#include "leading.hpp"
#include "march_planner.hpp"
#include "plots.hpp"
#include "rescue.hpp"
#include "second_thoughts.hpp"
#include "trail_laying.hpp"

#include "echelon/base/random.hpp"

namespace echelon {
namespace {

/// Each team's in the order in which they asked. The teams take turns, so that one's great order holds up no
/// other's.
std::vector<UnitGroup*> waitingForPlans(SimState& state)
{
    std::vector<std::pair<std::uint64_t, UnitGroup*>> queue;
    for (UnitGroup& group : state.groups.all()) {
        if (group.planTicket != 0) {
            queue.emplace_back(group.planTicket, &group);
        }
    }
    std::ranges::sort(queue);
    std::array<std::uint64_t, teamCount> rounds{};
    for (auto& [turn, group] : queue) {
        const auto team = static_cast<std::size_t>(group->team);
        turn = rounds[team]++ << 32 | scramble(std::uint64_t{state.tick} * teamCount + team) >> 32;
    }
    std::ranges::sort(queue);
    std::vector<UnitGroup*> waiting(queue.size());
    std::ranges::transform(queue, waiting.begin(), [](const auto& entry) { return entry.second; });
    return waiting;
}

/// In a large battle leaders give orders by the dozen, just when ticks are longest. Unlike the player's they
/// can be spread thinly, over the ticks in which the leaders are not thinking.
int budgetForMissions(const SimState& state, int whole)
{
    constexpr int leastWork = 900;
    constexpr int unitsForEachWork = 22;
    if (state.units.size() <= mostPlannedAtOnce) {
        return whole;
    }
    return isTimeForReview(state)
               ? 0
               : std::max(leastWork, static_cast<int>(state.units.size()) / unitsForEachWork);
}

/// Returns the work left in the budget.
int planGroups(SimState& state, RouteFinder& finder, int budget)
{
    const std::vector<UnitGroup*> waiting = waitingForPlans(state);
    const int keptFromMissions = budget - budgetForMissions(state, budget);
    for (UnitGroup& group : state.groups.all()) {
        if (budget > 0 && group.march && group.march->isFallingIn) {
            budget -= fallIn(state, group, waiting.empty() ? budget : (budget + 1) / 2);
        }
    }
    Bookings bookings(state);
    for (UnitGroup* group : waiting) {
        const Order& order = state.groups.orderOf(group->handle);
        if (budget <= 0 || (budget <= keptFromMissions && state.groups.holderOf(group->handle)) ||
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
    constexpr int leastWork = 2400; ///< With less, an army is slow to obey.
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
