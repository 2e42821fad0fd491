#include "echelon/view/player_view.hpp"

#include "echelon/sim/simulation.hpp"

#include <cassert>

namespace echelon {

PlayerView::PlayerView(const SimState& known, Issuer player, bool isOmniscient)
    : rules(known.rules), tunables(known.tunables), world(known.world), navigation(known.navigation),
      units(known.units), groups(known.groups), missiles(known.missiles), flags(known.flags),
      productionQueues(known.productionQueues), players(known.players), alliances(known.alliances),
      terms(known.terms), tick(known.tick), winner(known.winner), isDraw(known.isDraw), owner(player),
      team(known.teamOf(player.player)), seesAll(isOmniscient), known_(known)
{
}

bool PlayerView::hasLost() const
{
    if (winner) {
        return !isFriendly(*winner);
    }
    return known_.teamsHoldingOut != 0 && side().isPlaying &&
           (known_.teamsHoldingOut & alliances.membersWith(team)) == 0;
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

std::vector<Vec3> PlayerView::preview(const OrderUnits& order) const
{
    return previewOrder(known_, order);
}

ForeseenPlan PlayerView::previewPlan(const OrderUnits& mission) const
{
    return previewMission(known_, mission);
}

Footfall PlayerView::nextFootfall(const Stride& stride) const
{
    assert(avatar() != nullptr);
    return echelon::nextFootfall(known_, *avatar(), stride);
}

} // namespace echelon
