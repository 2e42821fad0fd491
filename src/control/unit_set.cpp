#include "echelon/control/unit_set.hpp"

namespace echelon {

bool UnitSet::containsAll(std::span<const UnitHandle> units) const
{
    return std::ranges::all_of(units, [&](UnitHandle unit) { return contains(unit); });
}

void UnitSet::add(UnitHandle unit)
{
    if (!contains(unit)) {
        generations_.resize(std::max<std::size_t>(generations_.size(), unit.slot + 1));
        generations_[unit.slot] = unit.generation;
        list_.push_back(unit);
        ++revision_;
    }
}

void UnitSet::add(std::span<const UnitHandle> units)
{
    for (const UnitHandle unit : units) {
        add(unit);
    }
}

void UnitSet::assign(std::span<const UnitHandle> units)
{
    removeIf([](UnitHandle) { return true; });
    add(units);
}

std::vector<GroupHandle> UnitSet::groupsTouched(const PlayerView& known) const
{
    std::vector<GroupHandle> groups;
    for (const UnitHandle unit : list_) {
        const GroupHandle group = known.units.profile(unit).group;
        if (group && (groups.empty() || groups.back() != group)) {
            groups.push_back(group);
        }
    }
    std::ranges::sort(groups, {}, [&](GroupHandle group) { return known.groups.idOf(group); });
    groups.erase(std::unique(groups.begin(), groups.end()), groups.end());
    return groups;
}

std::vector<GroupHandle> UnitSet::wholeGroups(const PlayerView& known) const
{
    std::vector<GroupHandle> groups = groupsTouched(known);
    std::erase_if(groups, [&](GroupHandle group) { return !containsAll(known.groups[group].members); });
    return groups;
}

} // namespace echelon
