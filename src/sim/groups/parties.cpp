#include "parties.hpp"

#include "delegation.hpp"

namespace echelon {
namespace {

class Sorter {
public:
    Sorter(const SimState& state, std::span<const UnitHandle> units, bool queue)
        : state_(state), groups_(state.groups), queue_(queue)
    {
        for (const UnitHandle unit : units) {
            selected_[state.units.profile(unit).group].push_back(unit);
        }
    }

    std::vector<Party> run()
    {
        for (const auto& [handle, units] : selected_) {
            if (!handle) {
                addToNewGroup({}, {}, units);
            } else if (groups_[handle].isStanding) {
                sortStanding(groups_[handle], units);
            } else {
                sortTask(groups_[handle], units);
            }
        }
        for (Party& party : parties_) {
            reuseTaskGroup(party);
            countInParts(party);
        }
        return std::move(parties_);
    }

private:
    bool isWhole(GroupHandle group) const
    {
        const auto found = selected_.find(group);
        return found != selected_.end() && found->second.size() == groups_[group].members.size();
    }

    /// The topmost selected group whose order will reach this standing one, or none.
    GroupHandle topOf(GroupHandle group) const
    {
        const UnitGroup& own = groups_[group];
        const bool joins = own.parent && groups_[own.parent].controller == own.controller &&
                           (isWhole(group) || own.answersToParent());
        const GroupHandle above = joins ? topOf(own.parent) : GroupHandle{};
        return above || !isWhole(group) ? above : group;
    }

    void sortStanding(const UnitGroup& group, const std::vector<UnitHandle>& units)
    {
        const GroupHandle top = topOf(group.handle);
        if (!top) {
            addToNewGroup(group.handle, groups_.commanderOf(group.handle), units);
            return;
        }
        Party& party = partyFor({top, {}, {}});
        if (top != group.handle && !group.answersToParent()) {
            party.returning.subgroups.push_back(group.handle);
        }
    }

    void sortTask(const UnitGroup& group, const std::vector<UnitHandle>& units)
    {
        if (const GroupHandle top = group.parent ? topOf(group.parent) : GroupHandle{}) {
            Party& party = partyFor({top, {}, {}});
            if (!group.answersToParent()) {
                auto& returning = party.returning.units[group.parent];
                returning.insert(returning.end(), units.begin(), units.end());
            }
        } else if (group.parent && isWhole(group.handle)) {
            partyFor({group.handle, {}, {}});
        } else {
            addToNewGroup(group.parent, group.handle, units);
        }
    }

    void addToNewGroup(GroupHandle parent, GroupHandle source, const std::vector<UnitHandle>& units)
    {
        const bool carriesOn = queue_ && source && !groups_[source].orders.empty();
        Party& party = partyFor({{{}, parent, carriesOn ? source : GroupHandle{}}});
        party.units.insert(party.units.end(), units.begin(), units.end());
    }

    /// Loose units who are exactly a task group already keep it, and with it their formation and queue.
    void reuseTaskGroup(Party& party) const
    {
        const UnitGroup* group = party.group || party.parent ? nullptr : state_.groupOf(party.units.front());
        if (group != nullptr && isWhole(group->handle) && group->members.size() == party.units.size()) {
            party = {.group = group->handle};
        }
    }

    /// Those whom a plan has sent out come along, selected or not, unless the order is to wait for that plan.
    void countInParts(Party& party) const
    {
        if (!party.group || (queue_ && groups_[party.group].mission)) {
            return;
        }
        std::vector<GroupHandle> tops = party.returning.subgroups;
        tops.push_back(party.group);
        for (const GroupHandle top : tops) {
            for (const GroupHandle handle : partsUnder(groups_, top)) {
                if (const UnitGroup& part = groups_[handle]; part.isStanding) {
                    party.returning.subgroups.push_back(handle);
                } else {
                    auto& returning = party.returning.units[part.parent];
                    returning.insert(returning.end(), part.members.begin(), part.members.end());
                }
            }
        }
    }

    /// The key is a party's `group`, `parent` and `source`.
    Party& partyFor(const std::array<GroupHandle, 3>& key)
    {
        const auto [entry, isNew] = places_.try_emplace(key, parties_.size());
        if (isNew) {
            parties_.push_back({.group = key[0], .parent = key[1], .source = key[2]});
        }
        return parties_[entry->second];
    }

    const SimState& state_;
    const Groups& groups_;
    bool queue_;
    std::map<GroupHandle, std::vector<UnitHandle>> selected_;
    std::map<std::array<GroupHandle, 3>, std::size_t> places_;
    std::vector<Party> parties_;
};

} // namespace

std::vector<Party> sortIntoParties(const SimState& state, std::span<const UnitHandle> units, bool queue)
{
    return Sorter(state, units, queue).run();
}

Roster rosterOf(const SimState& state, const Party& party)
{
    return party.group ? Roster::ofGroup(state, party.group, party.returning)
                       : Roster::ofUnits(state, party.units);
}

} // namespace echelon
