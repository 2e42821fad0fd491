#include "echelon/control/control_groups.hpp"

namespace echelon {

void ControlGroups::set(int slot, const SimState& state, const UnitSet& selection)
{
    Stored& stored = slots_[slot];
    stored = {selection.all(), selection.wholeGroups(state)};
    std::erase_if(stored.units,
                  [&](UnitHandle unit) { return state.units.profile(unit).team != playerTeam; });
    std::erase_if(stored.wholeGroups, [&](GroupHandle group) {
        return state.groups[group].team != playerTeam || !state.groups[group].isSelectedWhole();
    });
    std::ranges::sort(stored.wholeGroups);
}

void ControlGroups::add(int slot, const SimState& state, const UnitSet& selection)
{
    UnitSet together = recall(slot, state);
    together.add(selection.all());
    set(slot, state, together);
}

std::size_t ControlGroups::sizeOf(int slot, const SimState& state) const
{
    const Stored& stored = slots_[slot];
    std::size_t size = std::ranges::count_if(stored.units, [&](UnitHandle unit) {
        return state.units.contains(unit) &&
               !std::ranges::binary_search(stored.wholeGroups, state.units.profile(unit).group);
    });
    for (const GroupHandle group : stored.wholeGroups) {
        size += state.groups.contains(group) ? state.groups[group].members.size() : 0;
    }
    return size;
}

UnitSet ControlGroups::recall(int slot, const SimState& state) const
{
    UnitSet units;
    for (const UnitHandle unit : slots_[slot].units) {
        if (state.units.contains(unit)) {
            units.add(unit);
        }
    }
    for (const GroupHandle group : slots_[slot].wholeGroups) {
        if (state.groups.contains(group)) {
            units.add(state.groups[group].members);
        }
    }
    return units;
}

} // namespace echelon
