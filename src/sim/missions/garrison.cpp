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

/// From the walkway to the parapet. A wall that runs askew is in steps, so it takes a stretch of it to tell.
std::optional<Vec2> outwardAt(const World& world, Vec3 battlement)
{
    constexpr int stretch = 8; ///< Blocks either way.
    Vec2 outward;
    forBlocksIn(BlockBox{blockAt(battlement), blockAt(battlement)}.grownBy(stretch), [&](BlockPos block) {
        for (const BlockPos step : faceSteps) {
            if (step.y == 0 && world.at(block + step) == Material::Parapet && !isSolid(world.at(block)) &&
                world.at(block - BlockPos{0, 1, 0}) == Material::Brick) {
                outward += Vec2{Fixed::fromInt(step.x), Fixed::fromInt(step.z)};
            }
        }
    });
    return outward == Vec2{} ? std::nullopt : std::optional(normalised(outward));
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
    constexpr Fixed outOfBowshot = 14_fx; ///< Metres.
    constexpr Fixed clearOfSteps = 3_fx;
    const Vec2 goal = situation.order.goal.point;
    const Vec2 outward =
        outwardAt(situation.state.world, battlement).value_or(normalised(battlement.flat() - goal));
    // Toward the goal, since straight in from a corner may be out again by the other wall.
    const Vec2 inward = normalised(goal - battlement.flat());
    const Fixed squareness = std::max(0.5_fx, -dot(inward, outward));
    Plan line{.origin = withinWalls(situation.state, goal,
                                    battlement.flat() + inward * (outOfBowshot / squareness), clearOfSteps),
              .facing = headingOf(outward),
              .front = usualFrontOf(situation)};
    const auto roomTo = [&](int side) {
        const Vec2 end = line.origin + rightOf(outward) * (line.front * side);
        return length(withinWalls(situation.state, line.origin, end, clearOfSteps) - line.origin);
    };
    const Fixed left = roomTo(-1);
    const Fixed right = roomTo(1);
    line.front = std::min(line.front, left + right);
    line.origin += rightOf(outward) * std::max(line.front / 2 - left, std::min(0_fx, right - line.front / 2));
    return line;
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
