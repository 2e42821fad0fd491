#pragma once

#include "echelon/sim/battle.hpp"
#include "echelon/sim/group_state.hpp"
#include "echelon/sim/march.hpp"
#include "echelon/sim/mission.hpp"
#include "echelon/sim/worksite.hpp"

namespace echelon {

class Units;

struct Lead {
    UnitHandle unit;
    bool wasAppointed = false; ///< He leads although he may not be the most senior.

    void traverse(Archive& archive);
};

struct UnitGroup {
    GroupHandle handle;
    Team team{};
    /// Without one it belongs to its team's first player. It follows no parent who has another.
    std::optional<PlayerId> controller;
    std::string name;

    /// A standing group lasts. A task group without a parent ends with its orders; one with is a detachment.
    bool isStanding = false;

    std::vector<UnitHandle> members; ///< Never empty, and without the members of subgroups.
    Lead leader;
    Lead absentLeader; ///< Away with a detachment; he leads again on his return.

    GroupHandle parent;
    std::vector<GroupHandle> subgroups;
    bool isOnItsOwn = false; ///< A subgroup that was given an order of its own, and so does not follow.

    bool wasSentOut = false; ///< On its own by a leader's plan or in flight, so it comes back by itself.
    bool isExcused = false;  ///< From a plan, by an order of the player's, after which it goes back to it.
    int establishment = 0;   ///< The strength that refilling restores.

    Stance stance = Stance::Aggressive;
    bool usesTactics = false;
    Morale morale;
    Engagement engagement;
    Halt halt;
    std::optional<Manoeuvre> manoeuvre;

    Formation formation = Formation::Box;
    bool matchesSpeed = true;
    Angle facing;

    std::vector<Order> orders; ///< The first is being carried out.
    std::optional<Mission> mission;
    std::optional<Part> part; ///< In the plan of its own mission, or of one above it.

    // Its progress with that.
    GroupState state;
    std::optional<Plot> plot;
    std::optional<March> march;
    std::optional<Worksite> worksite; ///< The work starts when the march to it is over.
    std::uint32_t planTicket = 0;     ///< Its turn in the queue for a route; 0 if it waits for none.

    /// Where the way is narrow, each group of a tree has a march of its own to its own plot, on the one
    /// order.
    bool marchesApart = false;
    std::optional<Fixed> sharedPace; ///< Metres a second, which it then keeps to with the rest.
    int menReportedLeft = 0;         ///< On this order, so that a patrol does not say it at every stop.
    /// Of its last move, which ended for want of a way. Until that tick it goes on if one opens.
    std::optional<Destination> unmetGoal;
    std::uint32_t mindsGoalUntil = 0;

    PlayerId player() const { return controller.value_or(firstPlayerOf(team)); }
    bool isDetachment() const { return !isStanding && parent; }
    bool followsParent() const { return parent && !isOnItsOwn; }

    bool hasOrders() const { return mission || !orders.empty(); }
    /// Its orders are those of a plan, for its own men alone.
    bool isDirected() const { return part && (mission ? mission->plan.stage.isDeployed() : wasSentOut); }
    /// Its trail has been laid on toward an order that is no longer there.
    bool overshootsOrders() const
    {
        return marchesPastLastOrder() && orders.front().kind != OrderKind::Patrol &&
               orders.front().kind != OrderKind::Lead;
    }
    /// It has one order left, and its trail leads on beyond that order's goal.
    bool marchesPastLastOrder() const { return orders.size() == 1 && march && march->waypoint; }
    /// It is where a leader wants it, which is not for the player to be told of or for others to share.
    bool isPlacedByLeader() const { return wasSentOut || isDirected(); }
    /// Its men give ground with their guard up, and do not turn their backs.
    bool isFallingBack() const { return isDirected() && part->fallsBack && !morale.isBroken; }
    /// Whether an order to its parent would take it along.
    bool answersToParent() const { return followsParent() || wasSentOut; }

    /// As a box does that stands its ground.
    bool facesAllRound() const { return formation == Formation::Box && engagement.standsGround; }

    bool isErecting() const
    {
        return !orders.empty() && orders.front().kind == OrderKind::Erect && orders.front().target && !march;
    }
    /// Whether selecting one member takes them all.
    bool isSelectedWhole() const { return isStanding || isDetachment(); }

    void traverse(Archive& archive);
};

/// Works out a group's morale afresh from its men.
void sumUpMorale(const Units& units, UnitGroup& group);

/// Whether a member is near enough to its leader to step into a blow at him, and fit to.
bool canShieldLeader(const Units& units, const UnitGroup& group, UnitHandle member);

class Groups {
public:
    bool contains(GroupHandle group) const { return table_.contains(group); }
    std::uint32_t indexOf(GroupHandle group) const { return table_.indexOf(group); }
    Serial idOf(GroupHandle group) const { return table_.serialOf(group); }
    GroupHandle find(Serial id) const { return table_.find(id); }

    /// References last only until a group is added or removed.
    UnitGroup& operator[](GroupHandle group) { return groups_[indexOf(group)]; }
    const UnitGroup& operator[](GroupHandle group) const { return groups_[indexOf(group)]; }
    std::span<UnitGroup> all() { return groups_; }
    std::span<const UnitGroup> all() const { return groups_; }

    /// Oldest first.
    std::vector<GroupHandle> inOrder() const;

    GroupHandle add(Team team, bool isStanding);
    void remove(GroupHandle group);

    // For a player's view, which holds some of the groups under the same handles.
    void beginExcerptOf(const Groups& whole) { table_.beginExcerptOf(whole.table_); }
    /// Returns the place for it, which may still hold an earlier excerpt's group so that its lists keep their
    /// room.
    UnitGroup& adopt(GroupHandle group, Serial id);
    void endExcerpt() { groups_.resize(table_.size()); }

    /// 0 for a root.
    int depthOf(GroupHandle group) const;
    /// Its own, and those of the standing groups below it.
    int standingLevelsOf(GroupHandle top) const;
    GroupHandle rootOf(GroupHandle group) const;
    bool isAtOrBelow(GroupHandle group, GroupHandle ancestor) const;

    /// The group whose orders this one obeys: itself, unless it follows its parent.
    GroupHandle commanderOf(GroupHandle group) const;

    /// A group and everything below it, parents first.
    std::vector<GroupHandle> treeOf(GroupHandle group) const;

    /// A group and those below it that march with it, parents first.
    std::vector<GroupHandle> followingOf(GroupHandle group) const;

    /// A group and those below it that an order to it would take along, parents first.
    std::vector<GroupHandle> commandOf(GroupHandle group) const;

    /// The men of a group and everything below it.
    std::size_t strengthOf(GroupHandle group) const;

    /// The nearest group at or above this one that has a mission, if there is one.
    GroupHandle holderOf(GroupHandle group) const;
    /// Whether it, or any under it, has left its parent's command.
    bool hasAnyToRecall(GroupHandle group) const;
    /// Whether it has a part in a plan, from which the player has taken neither it nor one above it.
    bool playsPart(GroupHandle group) const;
    /// Drops its mission, if it has one, and the parts that its plan gave out.
    void forgetMission(GroupHandle holder);

    std::vector<UnitHandle> membersOf(std::span<const GroupHandle> groups) const;
    /// Its own members and those of the groups that march with it.
    std::vector<UnitHandle> followersOf(GroupHandle group) const { return membersOf(followingOf(group)); }

    /// The groups that a march of this one's takes along, itself first.
    std::vector<GroupHandle> columnOf(GroupHandle group) const
    {
        return (*this)[group].marchesApart ? std::vector{group} : followingOf(group);
    }
    /// The order that its march serves. There must be one.
    const Order& orderOf(GroupHandle group) const { return (*this)[commanderOf(group)].orders.front(); }

    void traverse(Archive& archive);

private:
    HandleTable<GroupTag> table_;
    std::vector<UnitGroup> groups_;
};

} // namespace echelon
