#include "milling.hpp"

#include "../formation/formation.hpp"

#include <map>

namespace echelon {
namespace {

using Tenants = std::map<BlockPos, std::vector<UnitIndex>>;

std::vector<UnitIndex> everyoneOf(const SimState& state, const UnitGroup& commander)
{
    std::vector<UnitIndex> units;
    for (const UnitHandle member : state.groups.followersOf(commander.handle)) {
        if (state.units.bodies[state.units.indexOf(member)].gait == Gait::Walking) {
            units.push_back(state.units.indexOf(member));
        }
    }
    return units;
}

/// Counts them among those who have given up, and returns whether there are any.
bool markWedged(SimState& state, std::span<const UnitIndex> men)
{
    constexpr Fixed slack =
        0.075_fx; // Of the room that TakenGround leaves between two men, half and a little more.
    TakenGround taken;
    bool isAnyoneWedged = false;
    for (const UnitIndex unit : men) {
        const Fixed radius = state.typeOf(unit).radius - slack;
        if (!taken.isFree(state.units.positions[unit], radius)) {
            state.units.assignments[unit].secondsMilling = hasGivenUp;
            isAnyoneWedged = true;
        }
        taken.take(state.units.positions[unit], radius);
    }
    return isAnyoneWedged;
}

/// Everyone between a crowded block and the nearest empty one moves up by one.
bool moveUpFrom(SimState& state, Tenants& tenants, BlockPos crowded)
{
    constexpr int reach = 32;
    const GoalArea area(state.navigation.layer(), crowded, reach);
    const auto& cells = area.cells();
    const auto empty = std::ranges::find_if(
        cells, [&](const GoalArea::Cell& cell) { return !tenants.contains(cell.block); });
    if (empty == cells.end()) {
        return false;
    }
    for (const GoalArea::Cell* cell = &*empty; cell->previous >= 0; cell = &cells[cell->previous]) {
        std::vector<UnitIndex>& behind = tenants[cells[cell->previous].block];
        const auto nearest = std::ranges::min_element(behind, {}, [&](UnitIndex unit) {
            return squared(state.units.positions.flat(unit) - footOf(cell->block).flat());
        });
        state.units.assignments[*nearest].secondsMilling = hasGivenUp;
        tenants[cell->block].push_back(*nearest);
        behind.erase(nearest);
    }
    return true;
}

} // namespace

void endMilling(SimState& state, const UnitGroup& commander)
{
    Units& units = state.units;
    const std::vector<UnitIndex> men = everyoneOf(state, commander);
    TakenGround drillGround;
    for (const UnitIndex unit : men) {
        drillGround.take(units.posts[unit], 1_fx);
    }
    const int patience = std::min(200, 6 + (commander.march->halfWidth + commander.march->lead).floor() / 2);
    for (const UnitIndex unit : men) {
        std::uint8_t& seconds = units.assignments[unit].secondsMilling;
        const bool seesNoWayOn = units.activities[unit] == Activity::Homing &&
                                 isWithin(units.bodies[unit].drift, 0.002_fx) &&
                                 units.bodies[unit].heldUp == 0;
        const bool isStuck = seesNoWayOn || units.bodies[unit].heldUp > 10 * ticksPerSecond;
        if (isOnTheMove(units.activities[unit]) &&
            (isStuck || !drillGround.isFree(units.positions[unit], 0_fx)) && ++seconds > patience) {
            units.activities[unit] = Activity::Settling;
            seconds = hasGivenUp;
        }
    }
}

bool spreadOut(SimState& state, UnitGroup& commander)
{
    constexpr int ticksToMoveUp = 2 * ticksPerSecond;
    constexpr int mostTries = 12;
    Units& units = state.units;
    const auto gaveUp = [&](UnitIndex unit) { return units.assignments[unit].secondsMilling == hasGivenUp; };
    const std::vector<UnitIndex> men = everyoneOf(state, commander);
    const auto hasMilled = [&](UnitIndex unit) { return units.assignments[unit].secondsMilling > 3; };
    if (commander.march->body != BodySize{} ||
        (std::ranges::none_of(men, hasMilled) && !markWedged(state, men))) {
        return false;
    }
    if (state.tick % ticksToMoveUp != 0) {
        return true;
    }
    if (!markWedged(state, men) || commander.march->spreadings++ >= mostTries) {
        return false;
    }

    Tenants tenants;
    for (const UnitIndex unit : men) {
        tenants[blockAt(units.positions[unit])].push_back(unit);
    }
    for (const auto& [block, sharers] : tenants) {
        while (sharers.size() > 1 && moveUpFrom(state, tenants, block)) {
        }
    }
    for (const auto& [block, sharers] : tenants) {
        if (gaveUp(sharers.front())) {
            units.posts[sharers.front()] = footOf(block);
            units.activities[sharers.front()] = Activity::Posted;
        }
    }
    return true;
}

} // namespace echelon
