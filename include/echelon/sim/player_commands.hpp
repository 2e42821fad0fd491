// What a player may do. Each command has a `tag`, under which replays hold it, and a `claim`.
#pragma once

#include "echelon/sim/avatar.hpp"
#include "echelon/sim/unit_group.hpp"
#include "echelon/sim/units.hpp"
#include "echelon/world/material.hpp"

#include <variant>

namespace echelon {

/// What the issuer must have for a command to be his to give.
struct Claim {
    // He must control all of these.
    std::span<const UnitHandle> units;
    UnitHandle unit;
    std::span<const GroupHandle> groups;
    GroupHandle group;

    GroupHandle granted;          ///< He must control all under it too, or be its team's first player.
    const Order* order = nullptr; ///< He must know of whom it attacks.
    bool needsOnlyAvatar = false; ///< Even an observer has one, if the console has put him into a unit.
};

/// A new, idle standing group. The units leave their old ones.
struct FormGroup {
    std::vector<UnitHandle> units;

    static constexpr const char* tag = "formGroup";
    Claim claim() const { return {.units = units}; }
    void traverse(Archive& archive) { archive.fields("units", units); }
};

/// A new, idle tree of companies, by type and by where they stand.
struct Organise {
    std::vector<UnitHandle> units;

    static constexpr const char* tag = "organise";
    Claim claim() const { return {.units = units}; }
    void traverse(Archive& archive) { archive.fields("units", units); }
};

/// Some members, never all, become a standing subgroup.
struct SplitGroup {
    GroupHandle group;
    std::vector<UnitHandle> units;

    static constexpr const char* tag = "splitGroup";
    Claim claim() const { return {.units = units, .group = group}; }
    void traverse(Archive& archive) { archive.fields("group", group, "units", units); }
};

/// Puts groups under a parent, or under none.
struct Attach {
    std::vector<GroupHandle> groups;
    GroupHandle parent;

    static constexpr const char* tag = "attach";
    Claim claim() const { return {.groups = groups, .group = parent}; }
    void traverse(Archive& archive) { archive.fields("groups", groups, "parent", parent); }
};

struct Appoint {
    GroupHandle group;
    UnitHandle unit;

    static constexpr const char* tag = "appoint";
    Claim claim() const { return {.group = group}; }
    void traverse(Archive& archive) { archive.fields("group", group, "unit", unit); }
};

/// Calls back everything below the group that is on its own. If nothing is, the group itself returns to its
/// parent.
struct Recall {
    GroupHandle group;

    static constexpr const char* tag = "recall";
    Claim claim() const { return {.group = group}; }
    void traverse(Archive& archive) { archive.fields("group", group); }
};

struct Disband {
    GroupHandle group;

    static constexpr const char* tag = "disband";
    Claim claim() const { return {.group = group}; }
    void traverse(Archive& archive) { archive.fields("group", group); }
};

struct Rename {
    GroupHandle group;
    std::string name;

    static constexpr const char* tag = "rename";
    Claim claim() const { return {.group = group}; }
    void traverse(Archive& archive) { archive.fields("group", group, "name", name); }
};

struct SetFormation {
    GroupHandle group;
    Formation formation = Formation::Box;

    static constexpr const char* tag = "setFormation";
    Claim claim() const { return {.group = group}; }
    void traverse(Archive& archive) { archive.fields("group", group, "formation", formation); }
};

/// An idle or holding group takes up its formation where it stands.
struct FormUp {
    GroupHandle group;

    static constexpr const char* tag = "formUp";
    Claim claim() const { return {.group = group}; }
    void traverse(Archive& archive) { archive.fields("group", group); }
};

struct SetSpeedMatching {
    GroupHandle group;
    bool isOn = true;

    static constexpr const char* tag = "setSpeedMatching";
    Claim claim() const { return {.group = group}; }
    void traverse(Archive& archive) { archive.fields("group", group, "isOn", isOn); }
};

struct SetStance {
    GroupHandle group;
    Stance stance = Stance::Aggressive;

    static constexpr const char* tag = "setStance";
    Claim claim() const { return {.group = group}; }
    void traverse(Archive& archive) { archive.fields("group", group, "stance", stance); }
};

/// Whether its leader flanks unbidden when told to attack.
struct SetTactics {
    GroupHandle group;
    bool isOn = true;

    static constexpr const char* tag = "setTactics";
    Claim claim() const { return {.group = group}; }
    void traverse(Archive& archive) { archive.fields("group", group, "isOn", isOn); }
};

/// Hands a group and all under it to a player of its team; with none, back to the first.
struct Grant {
    GroupHandle group;
    std::optional<PlayerId> player;

    static constexpr const char* tag = "grant";
    Claim claim() const { return {.granted = group}; }
    void traverse(Archive& archive) { archive.fields("group", group, "player", player); }
};

struct OrderGroup {
    GroupHandle group;
    Order order;
    bool queue = false;

    static constexpr const char* tag = "orderGroup";
    Claim claim() const { return {.group = group, .order = &order}; }
    void traverse(Archive& archive) { archive.fields("group", group, "order", order, "queue", queue); }
};

/// An order to a selection, which is first sorted into groups, detachments and task groups.
struct OrderUnits {
    std::vector<UnitHandle> units;
    Order order;
    bool queue = false;
    bool keepTogether = true; ///< Groups that stand near each other match their speed.

    static constexpr const char* tag = "orderUnits";
    Claim claim() const { return {.units = units, .order = &order}; }
    void traverse(Archive& archive)
    {
        archive.fields("units", units, "order", order, "queue", queue, "keepTogether", keepTogether);
    }
};

/// Drops the order at the end of a group's queue, even if it is under way.
struct CancelLastOrder {
    GroupHandle group;

    static constexpr const char* tag = "cancelLastOrder";
    Claim claim() const { return {.group = group}; }
    void traverse(Archive& archive) { archive.fields("group", group); }
};

/// A new squad of a type, or the men that a group lacks.
struct Recruit {
    UnitHandle barracks;
    TypeId type{};
    GroupHandle refills;

    static constexpr const char* tag = "recruit";
    Claim claim() const { return {.unit = barracks}; }
    void traverse(Archive& archive)
    {
        archive.fields("barracks", barracks, "type", type, "refills", refills);
    }
};

struct CancelBatch {
    UnitHandle barracks;
    std::size_t index = 0;

    static constexpr const char* tag = "cancelBatch";
    Claim claim() const { return {.unit = barracks}; }
    void traverse(Archive& archive) { archive.fields("barracks", barracks, "index", index); }
};

struct SetRally {
    UnitHandle barracks;
    Destination point;
    GroupHandle
        host; ///< If there is one, new squads are raised for it, and go to the point only once it has gone.

    static constexpr const char* tag = "setRally";
    Claim claim() const { return {.unit = barracks, .group = host}; }
    void traverse(Archive& archive) { archive.fields("barracks", barracks, "point", point, "host", host); }
};

/// Whether a barracks asks again for each squad that it has turned out.
struct SetRepeat {
    UnitHandle barracks;
    bool isOn = true;

    static constexpr const char* tag = "setRepeat";
    Claim claim() const { return {.unit = barracks}; }
    void traverse(Archive& archive) { archive.fields("barracks", barracks, "isOn", isOn); }
};

struct BuyUpgrade {
    UnitHandle keep;
    std::size_t upgrade = 0; ///< Among the rules'.

    static constexpr const char* tag = "buyUpgrade";
    Claim claim() const { return {.unit = keep}; }
    void traverse(Archive& archive) { archive.fields("keep", keep, "upgrade", upgrade); }
};

/// Raises a group's leader by a rank, for supply.
struct TrainLeader {
    GroupHandle group;

    static constexpr const char* tag = "trainLeader";
    Claim claim() const { return {.group = group}; }
    void traverse(Archive& archive) { archive.fields("group", group); }
};

/// Buys a redoubt for a flag that the issuer's team holds.
struct Fortify {
    std::size_t flag = 0;

    static constexpr const char* tag = "fortify";
    Claim claim() const { return {}; }
    void traverse(Archive& archive) { archive.fields("flag", flag); }
};

struct SetGate {
    UnitHandle unit;
    GateMode mode = GateMode::Auto;

    static constexpr const char* tag = "setGate";
    Claim claim() const { return {.unit = unit}; }
    void traverse(Archive& archive) { archive.fields("unit", unit, "mode", mode); }
};

/// The issuer's team gives up.
struct Resign {
    static constexpr const char* tag = "resign";
    Claim claim() const { return {}; }
    void traverse(Archive& /*archive*/) {}
};

/// Steps into a unit, or with none back out.
struct Possess {
    UnitHandle unit;

    static constexpr const char* tag = "possess";
    Claim claim() const { return {.unit = unit, .needsOnlyAvatar = !unit}; }
    void traverse(Archive& archive) { archive.fields("unit", unit); }
};

struct Steer {
    Stride stride;

    static constexpr const char* tag = "steer";
    Claim claim() const { return {.needsOnlyAvatar = true}; }
    void traverse(Archive& archive) { archive.fields("stride", stride); }
};

/// From a possessed leader to his group.
struct Signal {
    enum class Call : std::uint8_t { Follow, Hold, Charge };
    friend constexpr std::size_t choicesOf(Call /*any*/) { return 3; }
    Call call = Call::Follow;

    static constexpr const char* tag = "signal";
    Claim claim() const { return {.needsOnlyAvatar = true}; }
    void traverse(Archive& archive) { archive.fields("call", call); }
};

/// From a possessed leader to his group: an attack or an attack-move, after which it follows him again.
struct ChargeThere {
    Order order;

    static constexpr const char* tag = "chargeThere";
    Claim claim() const { return {.order = &order}; }
    void traverse(Archive& archive) { archive.fields("order", order); }
};

/// The possessed unit strikes or shoots that way, if he is ready to.
struct Strike {
    Vec3 aim;

    static constexpr const char* tag = "strike";
    Claim claim() const { return {.needsOnlyAvatar = true}; }
    void traverse(Archive& archive) { archive.fields("aim", aim); }
};

/// The possessed unit removes a block, or places one against its face.
struct EditBlock {
    BlockPos block;
    BlockPos face;                     ///< One of `faceSteps`.
    Material material = Material::Air; ///< Air removes.

    static constexpr const char* tag = "editBlock";
    Claim claim() const { return {.needsOnlyAvatar = true}; }
    void traverse(Archive& archive) { archive.fields("block", block, "face", face, "material", material); }
};

using PlayerCommand =
    std::variant<FormGroup, SplitGroup, Attach, Appoint, Recall, Disband, Rename, SetFormation, FormUp,
                 SetSpeedMatching, SetStance, SetTactics, Grant, OrderGroup, OrderUnits, CancelLastOrder,
                 Recruit, CancelBatch, SetRally, Possess, Steer, Signal, Strike, EditBlock, Organise,
                 ChargeThere, SetRepeat, BuyUpgrade, TrainLeader, Fortify, SetGate, Resign>;

} // namespace echelon
