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

} // namespace

void countKeeps(SimState& state)
{
    if (state.terms.hasVictory) {
        state.teamsWithKeeps = findTeamsWithKeeps(state);
    }
}

void judgeVictory(SimState& state)
{
    if (!state.terms.hasVictory || state.isOver()) {
        return;
    }
    countKeeps(state);
    if (state.teamsWithKeeps == 0) {
        return;
    }
    const auto first = static_cast<Team>(std::countr_zero(state.teamsWithKeeps));
    if ((state.teamsWithKeeps & ~state.alliances.membersWith(first)) == 0) {
        state.winner = first;
    }
}

void judgeDraw(SimState& state)
{
    if (state.terms.hasVictory && !state.isOver()) {
        state.isDraw = findTeamsWithKeeps(state) == 0;
    }
}

} // namespace echelon
