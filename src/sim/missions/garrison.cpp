#include "garrison.hpp"

#include "dispositions.hpp"

#include "echelon/world/battlements.hpp"

namespace echelon {
namespace {

Vec2 dangerTo(const Situation& situation)
{
    constexpr Fixed beyondAnyWall = 150_fx; ///< Metres.
    const Vec2 goal = situation.order.goal.point;
    MeanPoint danger;
    bool isAnyNear = false;
    for (const auto* troops : {&situation.beyondReach, &situation.enemies}) {
        for (const Troop* enemy : *troops) {
            for (std::size_t man = 0;
                 man < enemy->men.size() && isWithin(enemy->centre - goal, beyondAnyWall); ++man) {
                danger.add(enemy->centre);
                isAnyNear = true;
            }
        }
    }
    if (isAnyNear) {
        return danger.value();
    }
    if (const auto& sounding = situation.state.sideOf(situation.team()).sounding) {
        return sounding->position.flat();
    }
    return situation.order.facing ? goal + directionOf(*situation.order.facing) * beyondAnyWall : goal;
}

} // namespace

std::optional<Vec3> chooseBattlement(const Situation& situation)
{
    constexpr int furthestWall = 48; ///< Blocks from the goal.
    const NavLayer& ground = situation.ground();
    const Component own = ground.componentAt(blockAt(situation.footing()));
    const Vec2 goal = situation.order.goal.point;
    const Vec2 danger = dangerTo(situation);
    const BlockPos middle = blockAt(atHeight(goal, 0_fx));
    std::optional<Vec3> best;
    ground.forPlacesIn(BlockBox{middle, middle}.grownBy(furthestWall), [&](BlockPos block, const Place&,
                                                                           Component component) {
        const Vec3 feet = footOf(block);
        if (component != own || (best && squared(best->flat() - danger) <= squared(feet.flat() - danger))) {
            return;
        }
        // A wall that faces the goal is the enemy's, or is one that he has been sent out of.
        constexpr Fixed onTheWall = 3_fx; ///< Metres.
        if (const auto embrasure = embrasureAt(situation.state.world, feet);
            embrasure && dot(goal - embrasure->lip, embrasure->outward) < onTheWall) {
            best = feet;
        }
    });
    return best;
}

Plan lineBehind(const Situation& situation, Vec3 battlement)
{
    constexpr Fixed clearOfSteps = 10_fx; ///< Metres.
    const Vec2 goal = situation.order.goal.point;
    const auto embrasure = embrasureAt(situation.state.world, battlement);
    // Toward the goal as well as straight in, which keeps it out of a corner.
    const Vec2 outward =
        normalised((embrasure ? embrasure->outward : Vec2{}) + normalised(battlement.flat() - goal) * 2);
    return {.origin = battlement.flat() - outward * clearOfSteps,
            .facing = headingOf(outward),
            .front = usualFrontOf(situation)};
}

Vec2 withinWalls(const SimState& state, Vec2 from, Vec2 point, Fixed berth)
{
    const Vec2 forward = normalised(point - from);
    for (Fixed along = 1_fx; along < length(point - from) + berth; along += 0.5_fx) {
        const Vec2 ahead = from + forward * along;
        const int x = ahead.x.floor();
        const int z = ahead.z.floor();
        if (isMasonry(state.world.at({x, state.world.groundAt(x, z) - 1, z}))) {
            return from + forward * std::max(0_fx, along - berth);
        }
    }
    return point;
}

} // namespace echelon
