// The commands of a war: its terms, stances, gates, giving up, and the avatar's own blows.
#include "../combat/combat.hpp"
#include "../sight/sight.hpp"
#include "../terrain/terrain.hpp"
#include "../victory/victory.hpp"
#include "commands.hpp"

namespace echelon {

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
    state.dominance.reset();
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

Result<Outcome> execute(SimState& state, const SetGate& command)
{
    if (!state.units.contains(command.unit) || !state.typeOf(command.unit).isGate) {
        return failure("that is not a gate");
    }
    state.units.profiles[state.units.indexOf(command.unit)].gate = command.mode;
    reactToBuildings(state);
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const Resign& /*command*/, PlayerId player)
{
    const Team team = state.teamOf(player);
    if (!state.terms.canBeWon() || !state.sideOf(team).isPlaying) {
        return failure("there is no match to give up");
    }
    if (state.isOver() || state.sideOf(team).hasResigned) {
        return failure("the match is over");
    }
    resign(state, team);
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
        removeTheDead(state); // It may be a bodyguard who has taken the blow.
    }
    return Outcome{};
}

} // namespace echelon
