#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Edits the chain of command. Between its calls groups may be empty; `finish` puts every rule right again.
/// Callers check their input first, because nothing here can fail.
class Reorganisation {
public:
    explicit Reorganisation(SimState& state) : state_(state), groups_(state.groups) {}

    /// A group of these units, under `parent` if there is one. A task group with a parent is a detachment.
    GroupHandle form(std::span<const UnitHandle> units, bool isStanding, GroupHandle parent = {});

    /// Moves units into a group, or into none.
    void transfer(std::span<const UnitHandle> units, GroupHandle to);

    /// The units are about to be removed.
    void bury(std::span<const UnitHandle> units);

    /// The group becomes a standing one. It follows its new parent unless it has orders.
    void attach(GroupHandle group, GroupHandle parent);

    /// A detachment merges into its parent, and a standing subgroup drops its orders and follows again,
    /// unless it
    /// is another player's.
    void rejoin(GroupHandle group);

    void disband(GroupHandle group);
    /// It and all under it. It becomes a standing group, and stops following a parent who is another's.
    void handOver(GroupHandle group, std::optional<PlayerId> controller);

    /// If a sister has that name, it gets a number too.
    void rename(GroupHandle group, std::string_view name);

    /// Notes that a group's orders have changed.
    void touch(GroupHandle group) { touched_.push_back(group); }

    void finish();

private:
    void admit(UnitGroup& group, std::span<const UnitHandle> newcomers, bool includesAbsentLeader);
    void setParent(GroupHandle group, GroupHandle parent);
    bool isOfAnotherPlayerThanParent(const UnitGroup& group) const;
    void nameGroup(UnitGroup& group);
    void settleEmptied(GroupHandle group);
    void passOrdersToFollowers(GroupHandle group);
    /// To the new root if there is one, and otherwise to each who served it.
    void passMissionOn(GroupHandle group, GroupHandle newRoot);
    void end(GroupHandle group);
    GroupHandle seniorSubgroup(GroupHandle group, bool isStanding) const;

    SimState& state_;
    Groups& groups_;
    std::vector<GroupHandle> touched_;
    bool isBurying_ = false;
};

} // namespace echelon
