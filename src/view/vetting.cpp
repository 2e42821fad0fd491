#include "echelon/sim/simulation.hpp"
#include "echelon/view/knowledge.hpp"

namespace echelon {
namespace {

Result<> vetOrder(const SimState& known, Team team, Order& order)
{
    if (order.isAttack() && known.units.isBuilding(order.target)) {
        const Vec3 place = known.units.position(order.target);
        if (!known.sees(team, place.flat())) {
            order.isFromMemory = true;
            order.goal = {place.flat(), place.y};
            order.building = known.units.profile(order.target).type;
        }
    }
    if (order.kind == OrderKind::Erect && !order.target && known.rules.hasBuilding(order.building)) {
        order.isFromMemory = true;
        return checkPlot(known, order);
    }
    return {};
}

template <class Particular>
Result<> vetParticular(const SimState& known, Issuer issuer, const Command& command, Particular& particular)
{
    // The truth would pass over the dead, but refuse the hidden.
    const auto isUnknown = [&](UnitHandle unit) { return unit && !known.units.contains(unit); };
    const auto isUnknownGroup = [&](GroupHandle group) { return group && !known.groups.contains(group); };
    if constexpr (requires { particular.units; }) {
        std::ranges::replace_if(particular.units, isUnknown, UnitHandle{});
    }
    if constexpr (requires { particular.order; }) {
        particular.order.isFromMemory = false;
    }
    if (const auto allowed = authorise(known, issuer, command); !allowed) {
        return allowed.error();
    }
    if constexpr (requires { particular.unit; }) {
        // It may be a building that he only remembers, of which the truth would say that it is dead.
        if (particular.unit &&
            (isUnknown(particular.unit) || known.controllerOf(particular.unit) != issuer.player)) {
            return failure("that unit is not under your command");
        }
    }
    if constexpr (requires { particular.claim(); }) {
        const Claim claim = particular.claim();
        if (isUnknown(claim.unit) || isUnknownGroup(claim.group) || isUnknownGroup(claim.granted) ||
            std::ranges::any_of(claim.groups, isUnknownGroup)) {
            return failure("that unit or group is no more");
        }
    }
    if constexpr (requires { particular.order; }) {
        return vetOrder(known, known.teamOf(issuer.player), particular.order);
    } else {
        return {};
    }
}

} // namespace

Result<> vet(const SimState& known, Issuer issuer, Command& command)
{
    assert(issuer.rights != Rights::Referee);
    return visitCommand(command,
                        [&](auto& particular) { return vetParticular(known, issuer, command, particular); });
}

} // namespace echelon
