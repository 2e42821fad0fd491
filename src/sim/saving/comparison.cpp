#include "echelon/base/random.hpp"
#include "echelon/base/snapshot.hpp"
#include "echelon/base/text.hpp"
#include "echelon/sim/sim_state.hpp"

namespace echelon {

std::uint32_t quickHashOf(const MatchState& state)
{
    std::uint64_t sum = state.tick;
    const auto add = [&](auto... values) {
        ((sum = (sum ^ static_cast<std::uint64_t>(values)) * 0x9e3779b97f4a7c15 + (sum >> 29)), ...);
    };
    const Units& units = state.units;
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        add(units.positions.x[unit].raw, units.positions.y[unit].raw, units.positions.z[unit].raw,
            units.profiles[unit].health, units.bodies[unit].facing.raw, units.states[unit].activity());
    }
    for (const UnitGroup& group : state.groups.all()) {
        add(group.members.size(), group.leader.unit.slot, group.parent.slot, group.orders.size(),
            group.morale.level);
    }
    for (const Side& side : state.sides) {
        add(side.supply.raw, side.stone);
    }
    for (std::size_t chunk = 0; chunk < state.world.chunkCount(); ++chunk) {
        add(state.world.chunk(chunk).digest());
    }
    add(state.missiles.size(), state.searches);
    return static_cast<std::uint32_t>(scramble(sum));
}

std::optional<std::string> describeDifference(const MatchState& state, const MatchState& other)
{
    auto difference = firstDifference(reading(state), reading(other));
    if (!difference) {
        return std::nullopt;
    }
    const std::size_t open = difference->find('[');
    const auto index = open == std::string::npos
                           ? std::nullopt
                           : parseInteger(difference->substr(open + 1, difference->find(']') - open - 1));
    if (index && difference->starts_with("units.") && !difference->starts_with("units.table")) {
        const auto unit = static_cast<UnitIndex>(*index);
        return fmt::format("unit {} ({}), {}", state.units.idOf(state.units.handleAt(unit)),
                           state.typeOf(unit).name, *difference);
    }
    if (index && difference->starts_with("groups.list")) {
        const UnitGroup& group = state.groups.all()[*index];
        return fmt::format("group {} ({}), {}", state.groups.idOf(group.handle), group.name, *difference);
    }
    return difference;
}

} // namespace echelon
