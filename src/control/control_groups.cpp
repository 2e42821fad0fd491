#include "echelon/control/control_groups.hpp"

namespace echelon {

void ControlGroups::set(int slot, const PlayerView& known, const UnitSet& selection)
{
    Stored& stored = slots_[slot];
    stored = {selection.all(), selection.wholeGroups(known)};
    std::erase_if(stored.units, [&](UnitHandle unit) { return !known.controls(unit); });
    std::erase_if(stored.wholeGroups, [&](GroupHandle group) {
        return !known.controls(known.groups[group]) || !known.groups[group].isSelectedWhole();
    });
    std::ranges::sort(stored.wholeGroups);
}

void ControlGroups::add(int slot, const PlayerView& known, const UnitSet& selection)
{
    UnitSet together = recall(slot, known);
    together.add(selection.all());
    set(slot, known, together);
}

std::size_t ControlGroups::sizeOf(int slot, const PlayerView& known) const
{
    const Stored& stored = slots_[slot];
    std::size_t size = std::ranges::count_if(stored.units, [&](UnitHandle unit) {
        return known.units.contains(unit) && known.controls(unit) &&
               !std::ranges::binary_search(stored.wholeGroups, known.units.profile(unit).group);
    });
    for (const GroupHandle group : stored.wholeGroups) {
        size += known.groups.contains(group) && known.controls(known.groups[group])
                    ? known.groups[group].members.size()
                    : 0;
    }
    return size;
}

UnitSet ControlGroups::recall(int slot, const PlayerView& known) const
{
    UnitSet units;
    for (const UnitHandle unit : slots_[slot].units) {
        if (known.units.contains(unit) && known.controls(unit)) {
            units.add(unit);
        }
    }
    for (const GroupHandle group : slots_[slot].wholeGroups) {
        if (known.groups.contains(group) && known.controls(known.groups[group])) {
            units.add(known.groups[group].members);
        }
    }
    return units;
}

} // namespace echelon
