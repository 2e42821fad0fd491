#include "echelon/view/player_view.hpp"

#include "echelon/sim/simulation.hpp"

#include <cassert>

namespace echelon {

PlayerView::PlayerView(const SimState& known, Issuer player, bool isOmniscient)
    : rules(known.rules), tunables(known.tunables), world(known.world), navigation(known.navigation),
      units(known.units), groups(known.groups), missiles(known.missiles), collapse(known.collapse),
      flags(known.flags), productionQueues(known.productionQueues), players(known.players),
      alliances(known.alliances), terms(known.terms), tick(known.tick), winner(known.winner),
      isDraw(known.isDraw), ending(known.ending), dominance(known.dominance), story(known.story),
      owner(player), team(known.teamOf(player.player)), seesAll(isOmniscient), known_(known)
{
}

bool PlayerView::hasLost() const
{
    if (winner) {
        return !isFriendly(*winner);
    }
    return side().hasResigned || (known_.teamsHoldingOut != 0 && side().isPlaying &&
                                  (known_.teamsHoldingOut & alliances.membersWith(team)) == 0);
}

const Side& PlayerView::sideOf(Team other) const
{
    return known_.sideOf(other);
}

Fixed PlayerView::incomeOf(Team other) const
{
    return known_.incomeOf(other);
}

int PlayerView::armyOf(Team other) const
{
    return known_.armyOf(other);
}

const std::string& PlayerView::titleOf(const UnitGroup& group) const
{
    return known_.titleOf(group);
}

const ProductionQueue* PlayerView::productionQueueOf(UnitHandle building) const
{
    return known_.productionQueueOf(building);
}

ProductionQueue::Batch PlayerView::refillFor(const UnitGroup& group) const
{
    return known_.refillFor(group);
}

int PlayerView::ticksToTrain(const ProductionQueue::Batch& batch) const
{
    return known_.ticksToTrain(batch);
}

Fixed PlayerView::priceOf(std::int64_t cost) const
{
    return known_.priceOf(cost);
}

Fixed PlayerView::priceOfTraining(const UnitGroup& group) const
{
    return known_.priceOfTraining(group);
}

const Avatar* PlayerView::avatar() const
{
    return known_.avatarOf(owner.player);
}

const UnitGroup* PlayerView::groupLedOnFoot() const
{
    const Avatar* own = avatar();
    return own != nullptr ? known_.groupLedBy(*own) : nullptr;
}

bool PlayerView::hasRoomFor(const UnitType& building, BlockPos place) const
{
    return known_.hasRoomFor(building, place);
}

Result<Job> PlayerView::layOut(Work work, BlockPos from, BlockPos to,
                               std::span<const UnitHandle> sappers) const
{
    constexpr Fixed homeGround = 70_fx; ///< Metres.
    const Vec2 middle = mix(footOf(from).flat(), footOf(to).flat(), 0.5_fx);
    Vec2 inside = sappers.empty() ? middle : units.centreOf(sappers);
    Fixed nearest = homeGround;
    for (UnitIndex unit = 0; unit < units.size() && !sappers.empty(); ++unit) {
        if (typeOf(unit).isKeep &&
            alliances.areAllied(units.profiles[unit].team, units.profile(sappers.front()).team) &&
            isWithin(units.positions.flat(unit) - middle, nearest)) {
            inside = units.positions.flat(unit);
            nearest = length(inside - middle);
        }
    }
    return echelon::layOut(world, work, from, to, inside);
}

Result<Order> PlayerView::breachAt(BlockPos block, Team attackers) const
{
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        if (typeOf(unit).isBuilding() && !alliances.areAllied(units.profiles[unit].team, attackers) &&
            typeOf(unit).footprint(units.positions[unit]).contains(block)) {
            return Order{.kind = OrderKind::Attack, .target = units.handleAt(unit)};
        }
    }
    auto job = layOutBreach(world, block);
    return job ? Result<Order>(Order::toWork(std::move(*job))) : job.error();
}

std::vector<Vec3> PlayerView::preview(const OrderUnits& order) const
{
    return previewOrder(known_, order);
}

ForeseenPlan PlayerView::previewPlan(const OrderUnits& mission) const
{
    return previewMission(known_, mission);
}

Footfall PlayerView::nextFootfall(const Footfall& from, const Stride& stride) const
{
    assert(avatar() != nullptr);
    return echelon::nextFootfall(known_, avatar()->unit, from, stride);
}

} // namespace echelon
