// Every change to a match is one of these values, whether it comes from the mouse, the console or a panel.
#pragma once

#include "echelon/sim/rules.hpp"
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

struct Fill {
    BlockBox box;
    Material material = Material::Air;
};

struct SetTunable {
    std::string name;
    double value = 0;
};

using Command =
    std::variant<Spawn, Kill, FormGroup, SplitGroup, Attach, Appoint, Recall, Disband, Rename, SetFormation,
                 FormUp, SetSpeedMatching, OrderGroup, OrderUnits, Fill, SetTunable>;

/// What a command brought into being.
struct Outcome {
    std::vector<UnitHandle> units;
    GroupHandle group;
};

} // namespace echelon
