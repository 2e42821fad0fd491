// What must hold before a loaded state can be touched at all: every index, count and position is one that the
// simulation could have made. The rules of groups, in validate.cpp, rely on it.

#include "echelon/sim/sim_state.hpp"

namespace echelon {
namespace {

/// What is wrong, or nothing.
using Flaw = std::string_view;

bool isType(const MatchState& state, TypeId type)
{
    return static_cast<std::size_t>(type) < state.rules.types.size();
}

bool isNearWorld(const MatchState& state, Vec3 point)
{
    constexpr int margin = 256;
    return state.world.bounds().grownBy(margin).contains(blockAt(point));
}

Flaw flawOfUnit(const MatchState& state, UnitIndex unit)
{
    const Units& units = state.units;
    const Profile& profile = units.profiles[unit];
    if (!isType(state, profile.type)) {
        return "there is no such type";
    }
    const UnitType& type = state.rules[profile.type];
    if (profile.health < 1 || profile.health > type.health || units.heights[unit] != type.height ||
        type.isBuilding() != (units.activities[unit] == Activity::Building)) {
        return "his health, height or activity does not suit his type";
    }
    const BlockPos block = blockAt(units.positions[unit]);
    if (!state.world.bounds().coversColumn(block.x, block.z) || !isNearWorld(state, units.positions[unit])) {
        return "he is outside the world";
    }
    if (!isWithin(units.bodies[unit].velocity, longestStride) ||
        !isWithin(units.bodies[unit].drift, longestStride)) {
        return "he moves too fast";
    }
    const Assignment& assignment = units.assignments[unit];
    if (assignment.commander && !state.groups.contains(assignment.commander)) {
        return "his commander's group has ended";
    }
    const bool followsTrail =
        units.activities[unit] >= Activity::Marching && units.activities[unit] <= Activity::Lost;
    if (followsTrail && (!assignment.commander || !state.groups[assignment.commander].march)) {
        return "he follows a trail without a march";
    }
    if (const March* march = followsTrail ? &*state.groups[assignment.commander].march : nullptr;
        march != nullptr &&
        (assignment.trail >= march->trails.size() || assignment.approach >= std::ssize(march->approaches))) {
        return "his trail is not one of the march's";
    }
    return units.activities[unit] == Activity::OnErrand && !assignment.waypoint
               ? "he is on an errand to nowhere"
               : Flaw{};
}

Flaw flawOfMarch(const March& march)
{
    if (march.route.empty() || march.trails.empty() ||
        std::ranges::any_of(march.trails, [](const Trail& trail) { return trail.stations.empty(); })) {
        return "its march has no route";
    }
    for (int i = 0; i < std::ssize(march.approaches); ++i) {
        if (march.approaches[i].previous >= i) {
            return "the way to its posts goes in a circle";
        }
    }
    return {};
}

Flaw flawOfOrder(const MatchState& state, const Order& order)
{
    if (order.kind == OrderKind::Stop || (order.pace && *order.pace <= 0_fx) ||
        (order.front && (*order.front < 0_fx || *order.front > 1000_fx))) {
        return "it has an order that cannot be given";
    }
    if (order.kind == OrderKind::Erect && !order.target &&
        !(isType(state, order.building) && state.rules[order.building].isBuilding())) {
        return "it is to erect what is no building";
    }
    return order.isWork() && !order.job.checkIn(state.world)
               ? "its job is empty, too large or outside the world"
               : Flaw{};
}

Flaw flawOfGroup(const MatchState& state, const UnitGroup& group)
{
    for (const Order& order : group.orders) {
        if (const Flaw flaw = flawOfOrder(state, order); !flaw.empty()) {
            return flaw;
        }
    }
    if (group.worksite && (group.orders.empty() || !group.orders.front().isWork())) {
        return "it has a worksite without a job";
    }
    if (group.name.size() > maxNameBytes) {
        return "its name is too long";
    }
    return group.march ? flawOfMarch(*group.march) : Flaw{};
}

Flaw flawOfWar(const MatchState& state)
{
    const GroundMask blank = state.terms.hasFog ? GroundMask(state.world.bounds()) : GroundMask();
    if (state.sides.size() != teamCount || std::ranges::any_of(state.sides, [&](const Side& side) {
            return !side.seen.coversSameAs(blank) || !side.explored.coversSameAs(blank);
        })) {
        return "the teams' maps do not fit the world";
    }
    if (state.flags.size() > Flag::most || std::ranges::any_of(state.flags, [&](const Flag& flag) {
            return !isNearWorld(state, flag.position);
        })) {
        return "there are too many flags, or one is outside the world";
    }
    for (const Missile& missile : state.missiles) {
        if (!isType(state, missile.shooterType) || !isNearWorld(state, missile.from) ||
            !isWithin(missile.to.flat() - missile.from.flat(), 1000_fx)) {
            return "a missile has no shooter's type, or comes from outside the world";
        }
    }
    for (const ProductionQueue& queue : state.productionQueues) {
        if (queue.batches.size() > ProductionQueue::longestQueue ||
            std::ranges::any_of(queue.batches, [&](const ProductionQueue::Batch& batch) {
                return !isType(state, batch.type);
            })) {
            return "a barracks has too many levies, or one of no type";
        }
    }
    return state.avatar &&
                   (!state.units.contains(state.avatar->unit) || state.units.isBuilding(state.avatar->unit))
               ? "the possessed unit is dead or a building"
               : Flaw{};
}

} // namespace

Result<> checkSoundness(const MatchState& state)
{
    if (state.units.size() > maxUnits) {
        return failure("there are more than {} units", maxUnits);
    }
    if (const Flaw flaw = flawOfWar(state); !flaw.empty()) {
        return Error{std::string(flaw)};
    }
    for (const UnitGroup& group : state.groups.all()) {
        if (const Flaw flaw = flawOfGroup(state, group); !flaw.empty()) {
            return failure("group {}: {}", state.groups.idOf(group.handle), flaw);
        }
    }
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        if (const Flaw flaw = flawOfUnit(state, unit); !flaw.empty()) {
            return failure("unit {}: {}", state.units.idOf(state.units.handleAt(unit)), flaw);
        }
    }
    return {};
}

} // namespace echelon
