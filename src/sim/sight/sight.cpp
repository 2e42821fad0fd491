#include "sight.hpp"

#include "echelon/base/stack_arena.hpp"

namespace echelon {

namespace {

/// Each metre above the sea adds one to a unit's sight, up to this many.
constexpr Fixed mostSightFromHeight = 16_fx;

} // namespace

void shareDiscoveries(SimState& state, Team team)
{
    const std::uint8_t members = state.alliances.membersWith(team);
    for (Profile& profile : state.units.profiles) {
        profile.seenBy |= (profile.seenBy & members) != 0 ? members : std::uint8_t{0};
    }
    for (int other = 0; other < teamCount; ++other) {
        if (state.alliances.areAllied(team, static_cast<Team>(other))) {
            state.sideOf(state.alliances.of(team)).explored.add(state.sides[other].explored);
        }
    }
    updateSight(state);
}

void updateSight(SimState& state)
{
    if (!state.terms.hasFog) {
        return;
    }
    Units& units = state.units;
    StackArena<32 << 10> arena;
    auto lookouts = arena.list<std::array<int, 4>>();
    lookouts.reserve(units.size());
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        const Team team = state.allianceOf(unit);
        const auto [column, row] = state.sideOf(team).seen.cellOf(units.positions.flat(unit));
        const Fixed range =
            state.typeOf(unit).sight + std::clamp(units.positions.y[unit], 0_fx, mostSightFromHeight);
        lookouts.push_back({static_cast<int>(team), row, column, range.floor() / GroundMask::cellSize});
    }
    std::ranges::sort(lookouts);
    lookouts.erase(std::unique(lookouts.begin(), lookouts.end()), lookouts.end());

    std::ranges::for_each(state.sides, [](Side& side) { side.seen.clear(); });
    unsigned watching = 0;
    for (const auto& [team, row, column, radius] : lookouts) {
        state.sides[team].seen.addDisc(column, row, radius);
        watching |= 1U << team;
    }
    // What an alliance sees has been drawn on the map of its lowest team, which comes first here.
    std::array<std::uint8_t, teamCount> members{};
    for (int team = 0; team < teamCount; ++team) {
        const auto lowest = static_cast<std::size_t>(state.alliances.of(static_cast<Team>(team)));
        members[lowest] |= bitOf(static_cast<Team>(team));
        state.sides[team].seen = state.sides[lowest].seen;
        state.sides[team].explored.add(state.sides[lowest].explored);
        state.sides[team].explored.add(state.sides[team].seen);
    }

    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        unsigned seenBy = units.states[unit].isBuilding() ? units.profiles[unit].seenBy : 0U;
        for (unsigned teams = watching; teams != 0; teams &= teams - 1) {
            const int team = std::countr_zero(teams);
            seenBy |= state.sides[team].seen.has(units.positions.flat(unit)) ? members[team] : 0U;
        }
        units.profiles[unit].seenBy = static_cast<std::uint8_t>(seenBy);
    }
}

} // namespace echelon
