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

} // namespace

void findWhoHoldsOut(SimState& state)
{
    if (state.terms.hasVictory) {
        state.teamsHoldingOut =
            state.terms.routPercent > 0 ? findTeamsUnbroken(state) : findTeamsWithKeeps(state);
    }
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
    }
}

void judgeDraw(SimState& state)
{
    if (state.terms.hasVictory && state.terms.routPercent == 0 && !state.isOver()) {
        state.isDraw = findTeamsWithKeeps(state) == 0;
    }
}

} // namespace echelon
