#include "sight.hpp"

#include "echelon/base/stack_arena.hpp"

namespace echelon {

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
        const Team team = units.profiles[unit].team;
        const auto [column, row] = state.sideOf(team).seen.cellOf(units.positions.flat(unit));
        const Fixed range = state.typeOf(unit).sight + std::clamp(units.positions.y[unit], 0_fx, 16_fx);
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
    std::ranges::for_each(state.sides, [](Side& side) { side.explored.add(side.seen); });

    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        unsigned seenBy = units.activities[unit] == Activity::Building ? units.profiles[unit].seenBy : 0U;
        for (unsigned teams = watching; teams != 0; teams &= teams - 1) {
            const int team = std::countr_zero(teams);
            seenBy |= state.sides[team].seen.has(units.positions.flat(unit)) ? 1U << team : 0U;
        }
        units.profiles[unit].seenBy = static_cast<std::uint8_t>(seenBy);
    }
}

} // namespace echelon
