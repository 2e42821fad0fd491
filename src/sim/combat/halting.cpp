#include "halting.hpp"

#include "../groups/groups.hpp"
#include "../movement/movement.hpp"
#include "facing.hpp"

namespace echelon {
namespace {

/// Shooters halt a march only if there is nobody to go in for them, and when most of them are in range.
bool shootersHalt(const SimState& state, const UnitGroup& commander, int aiming)
{
    int shooters = 0;
    for (const GroupHandle group : state.groups.followingOf(commander.handle)) {
        for (const UnitHandle member : state.groups[group].members) {
            if (state.typeOf(member).fightsInRanks()) {
                return false;
            }
            shooters += state.typeOf(member).weapon.shoots() ? 1 : 0;
        }
    }
    return commander.halt.isOn || aiming * 3 >= shooters * 2;
}

/// Men on foot who have put their target to flight, and have not caught him, never will.
bool hasLostFugitives(const SimState& state, const UnitGroup& commander)
{
    const UnitHandle target = !commander.orders.empty() && commander.orders.front().isAttack()
                                  ? commander.orders.front().target
                                  : UnitHandle{};
    return state.units.contains(target) && state.units.conditions[state.units.indexOf(target)].hasFled &&
           !state.typeOf(commander.leader.unit).isMounted();
}

/// Nor will those who have marched after him for a while, and never came to blows.
bool isOutrun(const SimState& state, const UnitGroup& commander)
{
    constexpr std::uint32_t longestChase = 10 * ticksPerSecond;
    return hasLostFugitives(state, commander) &&
           state.tick - commander.engagement.orderedAt >= longestChase &&
           isOnTheMove(state.units, state.units.indexOf(commander.orders.front().target));
}

void giveUpChase(SimState& state, UnitGroup& commander)
{
    commander.orders.erase(commander.orders.begin());
    commander.facing = frontOf(state, commander);
    gatherAt(commander, placeOf(state, state.groups.followersOf(commander.handle)));
}

/// Returns whether its orders have changed.
bool marchOn(SimState& state, UnitGroup& commander)
{
    Engagement& engagement = commander.engagement;
    commander.halt = {};
    const std::optional<Fixed> width = std::exchange(engagement.width, std::nullopt);
    const bool wasHandToHand = std::exchange(engagement.isHandToHand, false);
    if (wasHandToHand && hasLostFugitives(state, commander)) {
        giveUpChase(state, commander);

        return true;
    }
    // In an army each man goes back to the post that he had, which keeps the groups where they were.
    const bool formsUp = wasHandToHand && state.groups.followingOf(commander.handle).size() == 1;
    if (formsUp && (commander.orders.empty() || commander.orders.front().kind == OrderKind::Hold)) {
        commander.facing = engagement.front;
        gatherAt(commander, Destination::at(engagement.origin));
        // On the front that it had, which the player may have drawn.
        if (width && (commander.formation == Formation::Line || commander.formation == Formation::Box)) {
            commander.orders.front().front = std::clamp(*width, 0_fx, Order::widestFront);
        }
        return true;
    }
    if (commander.march && !commander.orders.empty() &&
        (commander.orders.front().kind != OrderKind::Move || commander.orders.front().gathers)) {
        commander.facing = frontOf(state, commander);
        requestPlan(state, commander.handle);
    }
    return false;
}

/// For a group on an attack-move, whose front has come up behind friends who fight, or who wait likewise. It
/// stays there in reserve, and does not crowd into them.
std::uint8_t countGroupsAhead(const SimState& state, const EnemyGrid& grid, const UnitGroup& group)
{
    constexpr Fixed beforeItsFront = 3.5_fx; ///< Metres.
    constexpr Fixed round = 2_fx;
    constexpr int longestQueue = 12; ///< Two who waited for each other would count up to it, and then go on.
    if (!group.march || group.orders.empty() || group.orders.front().kind != OrderKind::AttackMove ||
        group.engagement.line) {
        return 0;
    }
    const March& march = *group.march;
    const Team alliance = state.alliances.of(group.team);
    int nearest = longestQueue;
    int barredPoints = 0;
    for (const int side : {-1, 0, 1}) {
        bool isBarred = false;
        const Vec2 point = march.trails.front().lanePoint(march.anchor + march.lead + beforeItsFront,
                                                          march.halfWidth * side * 2 / 3);
        grid.forUnitsNear(point, round, [&](const EnemyGrid::Entry& entry) {
            if (entry.team != alliance || !entry.group || entry.group == group.handle ||
                state.groups.commanderOf(entry.group) == group.handle) {
                return;
            }
            const Halt& theirs = state.groups[entry.group].halt;
            const Stand& stand = state.units.stands[entry.unit];
            if ((stand.isRanked && stand.barsWay) || theirs.groupsAhead > 0) {
                isBarred = true;
                nearest = std::min<int>(nearest, theirs.groupsAhead);
            }
        });
        barredPoints += isBarred ? 1 : 0;
    }
    return barredPoints >= 2 && nearest < longestQueue ? static_cast<std::uint8_t>(nearest + 1) : 0;
}

} // namespace

bool haltOrMarchOn(SimState& state, const EnemyGrid& grid, UnitGroup& commander, const Contact& all)
{
    Halt& halt = commander.halt;
    const bool looks = tickOf(state, commander) % ticksBetweenGlances == 0;
    if (looks) {
        halt.groupsAhead = countGroupsAhead(state, grid, commander);
    }
    if (all.meleeFighting > 0 || halt.groupsAhead > 0 ||
        (looks && all.shootersAiming > 0 && shootersHalt(state, commander, all.shootersAiming))) {
        halt.isOn = true;
        halt.ticksLeft = ticksToDisengage;
        return false;
    }
    if (looks && !halt.isOn && isOutrun(state, commander)) {
        giveUpChase(state, commander);
        return true;
    }
    halt.ticksLeft = std::max(0, halt.ticksLeft - 1);
    return halt.isOn && halt.ticksLeft == 0 && marchOn(state, commander);
}

} // namespace echelon
