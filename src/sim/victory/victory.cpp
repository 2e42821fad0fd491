#include "victory.hpp"

namespace echelon {
namespace {

/// Of the teams that play.
std::uint8_t findTeamsWithKeeps(const SimState& state)
{
    std::uint8_t teams = 0;
    for (const Profile& profile : state.units.profiles) {
        if (state.rules[profile.type].isKeep && state.sideOf(profile.team).isPlaying) {
            teams |= bitOf(profile.team);
        }
    }
    return teams;
}

/// Allies break together.
std::uint8_t findTeamsUnbroken(SimState& state)
{
    std::ranges::for_each(state.sides, [](Side& side) { side.steady = 0; });
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        state.sideOf(state.units.profiles[unit].team).steady +=
            state.units.conditions[unit].hasFled || state.units.states[unit].isBuilding() ? 0 : 1;
    }
    std::array<int, teamCount> margins{}; ///< By alliance.
    for (int team = 0; team < teamCount; ++team) {
        const Side& side = state.sides[team];
        margins[static_cast<std::size_t>(state.alliances.of(static_cast<Team>(team)))] +=
            side.steady * 100 - side.mustered * state.terms.routPercent;
    }
    std::uint8_t teams = 0;
    for (int number = 0; number < teamCount; ++number) {
        const auto team = static_cast<Team>(number);
        if (state.sideOf(team).isPlaying &&
            margins[static_cast<std::size_t>(state.alliances.of(team))] >= 0) {
            teams |= bitOf(team);
        }
    }
    return teams;
}

/// The alliance that holds four in five of them, if there are enough for that to mean anything. Late in a
/// match most of them will do, or two who are evenly matched behind their towers would never end it.
std::optional<Team> findMasterOfFlags(const SimState& state)
{
    constexpr std::size_t fewestFlags = 3;
    std::array<std::size_t, teamCount> held{};
    for (const Flag& flag : state.flags) {
        held[static_cast<std::size_t>(state.alliances.of(flag.holder.value_or(defaultTeam)))] +=
            flag.holder ? 1 : 0;
    }
    const auto most = std::ranges::max_element(held);
    const auto alliance = static_cast<Team>(most - held.begin());
    const bool holdsOut = (state.teamsHoldingOut & state.alliances.membersWith(alliance)) != 0;
    const auto late = static_cast<std::uint32_t>(state.tunables.majorityTime * ticksPerSecond);
    const bool hasEnough =
        late > 0 && state.tick >= late ? *most * 2 > state.flags.size() : *most * 5 >= state.flags.size() * 4;
    return state.flags.size() >= fewestFlags && hasEnough && holdsOut ? std::optional(alliance)
                                                                      : std::nullopt;
}

void judgeFlags(SimState& state)
{
    const auto master = state.tunables.dominanceTime > 0 ? findMasterOfFlags(state) : std::nullopt;
    if (!master) {
        state.dominance.reset();
    } else if (!state.dominance || state.dominance->alliance != *master) {
        state.dominance = {*master, state.tick};
        state.events.push_back({.kind = Event::Kind::Dominates, .team = *master});
    } else if (state.tick - state.dominance->since >=
               static_cast<std::uint32_t>(state.tunables.dominanceTime * ticksPerSecond)) {
        state.winner = master;
        state.ending = Ending::ByFlags;
    }
}

bool hasAllianceResigned(const SimState& state, Team team)
{
    for (int number = 0; number < teamCount; ++number) {
        const Side& side = state.sides[number];
        if (state.alliances.areAllied(team, static_cast<Team>(number)) && side.isPlaying &&
            !side.hasResigned) {
            return false;
        }
    }
    return true;
}

} // namespace

void findWhoHoldsOut(SimState& state)
{
    if (state.terms.hasVictory) {
        state.teamsHoldingOut =
            state.terms.routPercent > 0 ? findTeamsUnbroken(state) : findTeamsWithKeeps(state);
        for (int team = 0; team < teamCount; ++team) {
            state.teamsHoldingOut &=
                static_cast<std::uint8_t>(state.sides[team].hasResigned ? ~(1U << team) : ~0U);
        }
    }
}

void resign(SimState& state, Team team)
{
    state.sideOf(team).hasResigned = true;
    for (Flag& flag : state.flags) {
        flag.holder = flag.holder == team ? std::nullopt : flag.holder;
    }
    state.events.push_back({.kind = Event::Kind::Resigned, .team = team});
    judgeVictory(state);
    if (!state.terms.hasVictory && hasAllianceResigned(state, team)) {
        state.winner = state.enemyOf(team);
    }
    state.ending = state.winner ? Ending::ByResignation : state.ending;
}

void judgeVictory(SimState& state)
{
    if (!state.terms.hasVictory || state.isOver()) {
        return;
    }
    findWhoHoldsOut(state);
    if (state.teamsHoldingOut == 0) {
        state.isDraw = state.terms.routPercent > 0;
        return;
    }
    const auto first = static_cast<Team>(std::countr_zero(state.teamsHoldingOut));
    if ((state.teamsHoldingOut & ~state.alliances.membersWith(first)) == 0) {
        state.winner = first;
    } else if (state.terms.routPercent == 0) {
        judgeFlags(state);
    }
}

void judgeDraw(SimState& state)
{
    if (state.terms.hasVictory && state.terms.routPercent == 0 && !state.isOver()) {
        state.isDraw = findTeamsWithKeeps(state) == 0;
    }
}

} // namespace echelon
