// The commands of a war: its terms, stances, recruiting, and the avatar's own blows.
#include "../combat/combat.hpp"
#include "../sight/sight.hpp"
#include "commands.hpp"

namespace echelon {
namespace {

Result<> checkBarracks(const SimState& state, UnitHandle building)
{
    if (!state.units.contains(building) || !state.typeOf(building).recruits) {
        return failure("only a barracks recruits");
    }
    return state.units.profile(building).isFinished ? Result<>() : failure("that barracks is not finished");
}

ProductionQueue& productionQueueOf(SimState& state, UnitHandle building)
{
    const auto found = std::ranges::find(state.productionQueues, building, &ProductionQueue::building);
    return found != state.productionQueues.end()
               ? *found
               : state.productionQueues.emplace_back(ProductionQueue{building});
}

Result<ProductionQueue::Batch> batchFor(const SimState& state, const Recruit& command, Team team)
{
    if (!command.refills) {
        if (static_cast<std::size_t>(command.type) >= state.rules.types.size() ||
            state.rules[command.type].squad == 0) {
            return failure("that cannot be recruited");
        }
        return ProductionQueue::Batch{command.type, state.rules[command.type].squad};
    }
    if (!state.isStandingGroupOf(team, command.refills)) {
        return failure("only one of your own standing groups can be refilled");
    }
    const ProductionQueue::Batch batch = state.refillFor(state.groups[command.refills]);
    return batch.count > 0 ? Result<ProductionQueue::Batch>(batch)
                           : failure("{} is at full strength", state.groups[command.refills].name);
}

Fixed costOf(const SimState& state, const ProductionQueue::Batch& batch)
{
    constexpr int highestCost = 30000; ///< Supply: more than anyone has, and within `Fixed`.
    return Fixed::fromInt(
        state.terms.hasCosts ? std::min(highestCost, state.rules[batch.type].cost * batch.count) : 0);
}

} // namespace

Result<Outcome> execute(SimState& state, const Declare& command)
{
    constexpr int mostToStartWith = 9999;
    if (command.supply < 0 || command.stone < 0 ||
        std::max(command.supply, command.stone) > mostToStartWith) {
        return failure("a team starts with 0 to {} of supply and of stone", mostToStartWith);
    }
    if (command.flags.size() > Flag::most || !std::ranges::all_of(command.flags, [&](Vec3 flag) {
            return state.world.bounds().grownBy(1).contains(blockAt(flag));
        })) {
        return failure("there may be up to {} flags, all inside the world", Flag::most);
    }
    if (command.terms.routPercent < 0 || command.terms.routPercent > 100) {
        return failure("an army breaks at 0 to 100 percent of its men");
    }
    state.terms = command.terms;
    state.randomSeed = command.randomSeed;
    state.flags.clear();
    for (const Vec3 position : command.flags) {
        state.flags.push_back({position});
    }
    const GroundMask blank = command.terms.hasFog ? GroundMask(state.world.bounds()) : GroundMask();
    state.sides.assign(teamCount, {false, Fixed::fromInt(command.supply), command.stone, blank, blank});
    for (Profile& profile : state.units.profiles) {
        Side& side = state.sideOf(profile.team);
        side.isPlaying = true;
        side.mustered += command.terms.routPercent > 0 && !state.rules[profile.type].isBuilding() ? 1 : 0;
        side.steady = side.mustered;
        profile.seenBy = command.terms.hasFog ? bitOf(profile.team) : Profile().seenBy;
    }
    updateSight(state);
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const SetStance& command)
{
    if (const auto checked = checkGroup(state, command.group); !checked) {
        return checked.error();
    }
    state.groups[command.group].stance = command.stance;
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const SetTactics& command)
{
    if (const auto checked = checkGroup(state, command.group); !checked) {
        return checked.error();
    }
    state.groups[command.group].usesTactics = command.isOn;
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const Recruit& command)
{
    if (const auto checked = checkBarracks(state, command.barracks); !checked) {
        return checked.error();
    }
    const Team team = state.units.profile(command.barracks).team;
    const auto batch = batchFor(state, command, team);
    if (!batch) {
        return batch.error();
    }
    if (const ProductionQueue* queue = state.productionQueueOf(command.barracks);
        queue != nullptr && queue->batches.size() == ProductionQueue::longestQueue) {
        return failure("a barracks takes at most {} levies at a time", ProductionQueue::longestQueue);
    }
    if (state.terms.hasCosts && state.armyOf(team) + batch->count > state.tunables.armyLimit) {
        return failure("an army holds at most {}", state.tunables.armyLimit);
    }
    if (state.sideOf(team).supply < costOf(state, *batch)) {
        return failure("that needs {} supply: take more flags", costOf(state, *batch).floor());
    }
    state.sideOf(team).supply -= costOf(state, *batch);
    productionQueueOf(state, command.barracks).batches.push_back(*batch);
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const CancelBatch& command)
{
    if (const ProductionQueue* queue = state.productionQueueOf(command.barracks);
        queue == nullptr || !state.units.contains(command.barracks) ||
        command.index >= queue->batches.size()) {
        return failure("there is no such levy");
    }
    ProductionQueue& queue = productionQueueOf(state, command.barracks);
    state.sideOf(state.units.profile(command.barracks).team).supply +=
        costOf(state, queue.batches[command.index]);
    queue.batches.erase(queue.batches.begin() + static_cast<std::ptrdiff_t>(command.index));
    queue.ticks = command.index == 0 ? 0 : queue.ticks;
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const SetRally& command)
{
    for (const Result<>& checked :
         {checkBarracks(state, command.barracks), checkDestination(command.point)}) {
        if (!checked) {
            return checked.error();
        }
    }
    if (command.host && !state.isStandingGroupOf(state.units.profile(command.barracks).team, command.host)) {
        return failure("squads can be raised only for one of your own standing groups");
    }
    ProductionQueue& queue = productionQueueOf(state, command.barracks);
    queue.rally = command.point;
    queue.host = command.host;
    return Outcome{};
}

namespace {

/// Of the enemies within his swing, the one who is nearest to the line of his aim.
std::optional<UnitIndex> foeAimedAt(const SimState& state, UnitIndex unit, Vec3 aim)
{
    constexpr Fixed searchRadius = 8_fx;  ///< Metres.
    constexpr Fixed reachUpOrDown = 2_fx; ///< Metres.
    constexpr Fixed lunge = 1_fx;         ///< Metres beyond the weapon's range.
    constexpr Angle halfSwing = Angle::fromDegrees(40);
    const Vec3 position = state.units.positions[unit];
    const Angle way = headingOf(aim.flat() - position.flat());
    std::optional<std::pair<std::int64_t, UnitIndex>> best;
    for (UnitIndex other = 0; other < state.units.size(); ++other) {
        const Vec2 apart = nearestPointOf(state, other, position.flat()) - position.flat();
        if (state.allianceOf(other) != state.allianceOf(unit) && isWithin(apart, searchRadius) &&
            abs(state.units.positions.y[other] - position.y) <= reachUpOrDown &&
            gapBetween(state, unit, other) <= state.typeOf(unit).weapon.range + lunge &&
            isWithin(headingOf(apart), way, halfSwing) && hasClearSwing(state, unit, other)) {
            // Of two on that line, the first.
            constexpr int depthForAMetreAside = 4;
            const std::pair found(
                squared(seenFacing(apart, directionOf(way)).x * depthForAMetreAside) + squared(apart), other);
            best = std::min(best.value_or(found), found);
        }
    }
    return best ? std::optional(best->second) : std::nullopt;
}

/// It may be a bodyguard who has taken the blow.
void removeTheDead(SimState& state)
{
    std::vector<UnitHandle> dead;
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        if (state.units.profiles[unit].health <= 0) {
            dead.push_back(state.units.handleAt(unit));
        }
    }
    if (!dead.empty()) {
        removeUnits(state, dead);
    }
}

} // namespace

Result<Outcome> execute(SimState& state, const Strike& command, PlayerId player)
{
    const Avatar* avatar = state.avatarOf(player);
    if (const auto checked = avatar != nullptr ? checkDestination(Destination::at(command.aim))
                                               : failure("nobody is possessed");
        !checked) {
        return checked.error();
    }
    const UnitIndex unit = state.units.indexOf(avatar->unit);
    const Weapon& weapon = state.typeOf(unit).weapon;
    if (weapon.damage == 0 || avatar->stride.parries || state.units.fighters[unit].readyAt > state.tick) {
        return Outcome{};
    }
    const Vec3 position = state.units.positions[unit];
    const Vec2 way = command.aim.flat() - position.flat();
    reload(state, unit);
    state.lastFoughtAt = state.tick;
    if (weapon.shoots()) {
        constexpr Fixed furthestUpOrDown = 100_fx; ///< Metres.
        const Fixed share =
            std::min(1_fx, rangeAgainst(state, unit, command.aim.y) / std::max(1_fx, length(way)));
        const Fixed rise = std::clamp(command.aim.y - position.y, -furthestUpOrDown, furthestUpOrDown);
        shootAt(state, unit, atHeight(position.flat() + way * share, position.y + rise * share));
        return Outcome{};
    }
    if (const auto foe = foeAimedAt(state, unit, command.aim)) {
        constexpr Fixed head = 0.75_fx; ///< Of his height, and up.
        constexpr Fixed onTheHead = 1.5_fx;
        const Fixed height = (command.aim.y - state.units.positions.y[*foe]) / state.typeOf(*foe).height;
        const bool isOnTheHead = !state.typeOf(*foe).isBuilding() && height >= head && height <= 1_fx;
        attack(state, unit, *foe, isOnTheHead ? onTheHead : 1_fx);
        removeTheDead(state);
    }
    return Outcome{};
}

} // namespace echelon
