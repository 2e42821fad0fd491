// Every change to a match is one of these values, whether it comes from the mouse, the console or a panel.
#pragma once

#include "echelon/sim/avatar.hpp"
#include "echelon/sim/rules.hpp"
#include "echelon/sim/sides.hpp"
#include "echelon/sim/unit_group.hpp"
#include "echelon/world/material.hpp"

#include <variant>

namespace echelon {

/// Loose units, in a square centred on the point.
struct Spawn {
    TypeId type{};
    Team team{};
    Destination at;
    int count = 1;
    int rank = 0;
    Angle facing;
    bool staysTogether = false; ///< Nobody is put where he could not walk to the point.
};

struct Kill {
    std::vector<UnitHandle> units;
};

/// A new, idle standing group. The units leave their old ones.
struct FormGroup {
    std::vector<UnitHandle> units;
};

/// Some members, never all, become a standing subgroup.
struct SplitGroup {
    GroupHandle group;
    std::vector<UnitHandle> units;
};

/// Puts groups under a parent, or under none.
struct Attach {
    std::vector<GroupHandle> groups;
    GroupHandle parent;
};

struct Appoint {
    GroupHandle group;
    UnitHandle unit;
};

/// Calls back everything below the group that is on its own. If nothing is, the group itself returns to its
/// parent.
struct Recall {
    GroupHandle group;
};

struct Disband {
    GroupHandle group;
};

struct Rename {
    GroupHandle group;
    std::string name;
};

struct SetFormation {
    GroupHandle group;
    Formation formation = Formation::Box;
};

/// An idle or holding group takes up its formation where it stands.
struct FormUp {
    GroupHandle group;
};

struct SetSpeedMatching {
    GroupHandle group;
    bool isOn = true;
};

struct OrderGroup {
    GroupHandle group;
    Order order;
    bool queue = false;
};

/// An order to a selection, which is first sorted into groups, detachments and task groups.
struct OrderUnits {
    std::vector<UnitHandle> units;
    Order order;
    bool queue = false;
    bool keepTogether = true; ///< Groups that stand near each other match their speed.
};

/// Drops the order at the end of a group's queue, even if it is under way.
struct CancelLastOrder {
    GroupHandle group;
};

/// Steps into a unit, or with none back out.
struct Possess {
    UnitHandle unit;
};

struct Steer {
    Stride stride;
};

/// From a possessed leader to his group.
struct Signal {
    enum class Call : std::uint8_t { Follow, Hold, Charge };
    friend constexpr std::size_t choicesOf(Call /*any*/) { return 3; }
    Call call = Call::Follow;
};

/// The possessed unit strikes or shoots that way, if he is ready to.
struct Strike {
    Vec3 aim;
};

/// The possessed unit removes a block, or places one against its face.
struct EditBlock {
    BlockPos block;
    BlockPos face;                     ///< One of `faceSteps`.
    Material material = Material::Air; ///< Air removes.
};

/// For the editor. Blocks that cannot be changed are left out, and it fails only if that is all of them.
struct SetBlocks {
    static constexpr std::size_t mostChanges = 1 << 20;

    std::vector<BlockChange> changes;
    Water water = Water::Flows;
    bool liftsUnits = false; ///< Otherwise the blocks that they stand in are left out too.
};

/// Sets exactly these blocks, whatever is there. Units make way.
struct Fill {
    BlockBox box;
    Material material = Material::Air;
};

/// Sets the terms of the match, for the teams that have units now.
struct Declare {
    Terms terms;
    std::vector<Vec3> flags;
    int supply = 0;
    int stone = 0;
    std::uint64_t randomSeed = 0;
};

struct SetStance {
    GroupHandle group;
    Stance stance = Stance::Aggressive;
};

/// Whether its leader flanks unbidden when told to attack.
struct SetTactics {
    GroupHandle group;
    bool isOn = true;
};

/// A new squad of a type, or the men that a group lacks.
struct Recruit {
    UnitHandle barracks;
    TypeId type{};
    GroupHandle refills;
};

struct CancelBatch {
    UnitHandle barracks;
    std::size_t index = 0;
};

struct SetRally {
    UnitHandle barracks;
    Destination point;
};

struct SetTunable {
    std::string name;
    double value = 0;
};

/// Replays hold these by their place in the list, so new ones go at the end.
using Command = std::variant<Spawn, Kill, FormGroup, SplitGroup, Attach, Appoint, Recall, Disband, Rename,
                             SetFormation, FormUp, SetSpeedMatching, OrderGroup, OrderUnits, CancelLastOrder,
                             Possess, Steer, Signal, Strike, EditBlock, SetBlocks, Fill, Declare, SetStance,
                             SetTactics, Recruit, CancelBatch, SetRally, SetTunable>;

struct StoredCommand {
    Command command;

    void traverse(Archive& archive);
};

/// What a command brought into being.
struct Outcome {
    std::vector<UnitHandle> units;
    GroupHandle group;
    std::vector<BlockChange> undoing; ///< What would put edited blocks back.
};

} // namespace echelon
