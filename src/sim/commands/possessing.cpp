#include "../groups/groups.hpp"
#include "../terrain/terrain.hpp"
#include "commands.hpp"

namespace echelon {
namespace {

/// The player can stand with his middle over a drop, and a soldier cannot: he steps back onto the ledge.
void stepOffEdge(SimState& state, UnitIndex unit)
{
    const NavLayer& layer = state.layerOf(unit);
    const Vec3 position = state.units.positions[unit];
    if (position.y.fraction() != 0_fx || layer.placeAt(blockAt(position)) != nullptr) {
        return;
    }
    BlockBox feet = state.typeOf(unit).box().blocksAt(position);
    feet.high.y = feet.low.y;
    forBlocksIn(feet, [&](BlockPos block) {
        if (layer.placeAt(block) != nullptr) {
            state.units.positions.set(unit, footOf(block));
            state.units.previous.set(unit, footOf(block));
        }
    });
}

void stepOut(SimState& state, Reorganisation& reorganisation, UnitHandle handle)
{
    const UnitIndex unit = state.units.indexOf(handle);
    std::erase_if(state.avatars, [&](const Avatar& avatar) { return avatar.unit == handle; });
    stepOffEdge(state, unit);
    findFooting(state, unit);
    release(state, unit);
    state.units.assignments[unit].postFacing = state.units.bodies[unit].facing;
    if (const GroupHandle group = state.units.profiles[unit].group) {
        reorganisation.touch(group); // If it is on the march, he is found a place in it again.
    }
}

void stepIn(SimState& state, UnitHandle handle, PlayerId player)
{
    const UnitIndex unit = state.units.indexOf(handle);
    Body& body = state.units.bodies[unit];
    body = {.facing = body.facing};
    state.units.states[unit].on(Cue::IsPossessed);
    state.avatars.push_back({.unit = handle, .stride = {body.facing}, .player = player});
}

/// Ends a charge that he has called, so that following him is the group's first order again.
void callOff(SimState& state, GroupHandle group)
{
    std::erase_if(state.groups[group].orders, [](const Order& order) { return order.isCalled; });
    keepAvatarsInCommand(state);
}

} // namespace

Result<Outcome> execute(SimState& state, const Possess& command, PlayerId player)
{
    if (command.unit && !state.units.contains(command.unit)) {
        return failure("that unit is dead");
    }
    if (command.unit && state.units.isBuilding(command.unit)) {
        return failure("a building cannot be stepped into");
    }
    if (const Avatar* other = state.avatarIn(command.unit); other != nullptr && other->player != player) {
        return failure("another player has stepped into that unit");
    }
    Reorganisation reorganisation(state);
    if (const Avatar* avatar = state.avatarOf(player)) {
        stepOut(state, reorganisation, avatar->unit);
    }
    if (command.unit) {
        stepIn(state, command.unit, player);
    }
    reorganisation.finish();
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const Steer& command, PlayerId player)
{
    Avatar* avatar = state.avatarOf(player);
    if (avatar == nullptr) {
        return failure("nobody is possessed");
    }
    const auto isStep = [](int value) { return value >= -1 && value <= 1; };
    if (!isStep(command.stride.forward) || !isStep(command.stride.right)) {
        return failure("a stride is -1, 0 or 1 each way");
    }
    avatar->stride = command.stride;
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const Signal& command, PlayerId player)
{
    Avatar* avatar = state.avatarOf(player);
    const UnitGroup* group = avatar != nullptr ? state.groupLedBy(*avatar) : nullptr;
    if (group == nullptr) {
        return failure("only a group's leader can call to it");
    }
    if (command.call == Signal::Call::Charge) {
        constexpr int chargeTicks = 10 * ticksPerSecond;
        state.groups[group->handle].engagement.chargesUntil = state.tick + chargeTicks;
        return Outcome{};
    }
    callOff(state, group->handle);
    const bool holds = command.call == Signal::Call::Hold;
    state.groups[group->handle].engagement.chargesUntil = 0;
    avatar->holdsGroup = holds;
    Order& lead = state.groups[group->handle].orders.front();
    lead.facing.reset();
    lead.gathers = !holds;
    requestPlan(state, group->handle);
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const ChargeThere& command, PlayerId player)
{
    Avatar* avatar = state.avatarOf(player);
    const UnitGroup* led = avatar != nullptr ? state.groupLedBy(*avatar) : nullptr;
    if (led == nullptr || led->members.size() < 2) {
        return failure("only the leader of a group with other men in it can call a charge");
    }
    if (command.order.kind != OrderKind::Attack && command.order.kind != OrderKind::AttackMove) {
        return failure("a charge is an attack or an attack-move");
    }
    if (const auto checked = checkOrder(state, command.order, led->team); !checked) {
        return checked.error();
    }
    const GroupHandle handle = led->handle;
    callOff(state, handle);
    avatar->holdsGroup = false;
    Order& first = state.groups[handle].orders.front();
    first = command.order;
    first.isCalled = true;
    Reorganisation reorganisation(state);
    reorganisation.touch(handle);
    reorganisation.finish();
    return Outcome{};
}

} // namespace echelon
