#include "ground.hpp"

#include "../movement/movement.hpp"
#include "way.hpp"

#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

/// What one file gains by standing here, where 1 is the top of a good slope.
Fixed worthOfFile(const SimState& state, Vec2 point, Vec2 forward)
{
    // Metres.
    constexpr Fixed underEnemy = 3_fx;
    constexpr Fixed approach = 14_fx;
    constexpr Fixed fullStep = 1_fx;
    constexpr Fixed fullHeight = 6_fx;
    constexpr Fixed ofWater = 0.6_fx;
    constexpr Fixed ofNoFooting = -0.5_fx;
    const NavLayer& layer = state.navigation.layer();
    const auto groundAt = [&](Vec2 where) {
        const auto place = placeFor(layer, {where});
        return place ? std::optional(footOf(*place)) : std::nullopt;
    };
    const auto here = groundAt(point);
    const auto before = groundAt(point + forward * underEnemy);
    if (!here || !before) {
        return here ? 0_fx : ofNoFooting;
    }
    const Fixed below = groundAt(point + forward * approach).value_or(*before).y;
    return std::clamp((here->y - before->y) / fullStep, -1_fx, 1_fx) / 2 +
           std::clamp((here->y - below) / fullHeight, -1_fx, 1_fx) / 2 +
           (isWading(state, *before) ? ofWater : 0_fx) - (isWading(state, *here) ? ofWater * 2 : 0_fx);
}

/// A line that the enemy can reach only through a gap meets a few of them at a time.
Fixed worthOfPass(const SimState& state, Vec3 middle, Vec2 forward, Fixed front)
{
    constexpr Fixed beforeIt = 3_fx; ///< Metres.
    constexpr Fixed widestPass = 16_fx;
    const NavLayer& layer = state.navigation.layer();
    const Vec2 mouth = middle.flat() + forward * beforeIt;
    const auto height = heightAfterWalk(layer, middle, mouth, 0_fx);
    if (!height) {
        return 0_fx;
    }
    const auto roomAt = [&](Vec3 point) {
        const Fixed half = std::min(front / 2, widestPass);
        const Fixed left = roomToward(layer, point, -rightOf(forward), half);
        const Fixed right = roomToward(layer, point, rightOf(forward), half);
        return left < half && right < half ? (left + right) / (half * 2) : 1_fx;
    };
    return std::max(0_fx, roomAt(middle) - roomAt(atHeight(mouth, *height)));
}

} // namespace

Position bestGroundNear(const SimState& state, Team team, Position asked, Angle facing)
{
    constexpr int filesTried = 9;
    constexpr int stepsEachWay = 12;
    constexpr Fixed costOfFurthest = 0.25_fx;
    const Fixed range = std::clamp(asked.front / 4, 18_fx, 36_fx); ///< Metres.
    const NavLayer& layer = state.layerFor(team);
    const auto start = nearestPlace(layer, {asked.middle});
    if (!start) {
        return asked;
    }
    const LineFrame frame(asked.middle, facing);
    Position best = asked;
    std::optional<Fixed> mostWorth;
    for (int ahead = -stepsEachWay; ahead <= stepsEachWay; ++ahead) {
        for (int across = -stepsEachWay; across <= stepsEachWay; across += 3) {
            const Vec2 middle = frame.onGround({range * across / stepsEachWay, range * ahead / stepsEachWay});
            const auto place = placeFor(layer, {middle});
            if (!place || layer.componentAt(*place) != layer.componentAt(*start) ||
                !isWithin(middle - asked.middle, range) || !state.hasExplored(team, middle) ||
                !isOpenGround(layer, footOf(*start), middle)) {
                continue;
            }
            Fixed worth =
                worthOfPass(state, atHeight(middle, footOf(*place).y), frame.forward(), asked.front) -
                costOfFurthest * (length(middle - asked.middle) / range);
            for (int file = 0; file < filesTried; ++file) {
                const Vec2 point =
                    middle + frame.right() * (asked.front * (2 * file + 1 - filesTried) / (2 * filesTried));
                if (state.hasExplored(team, point)) {
                    const bool isOfOneLine = isOpenGround(layer, footOf(*place), point);
                    worth += (isOfOneLine ? worthOfFile(state, point, frame.forward()) : 0_fx) / filesTried;
                }
            }
            if (!mostWorth || worth > *mostWorth) {
                mostWorth = worth;
                best.middle = middle;
            }
        }
    }
    return best;
}

} // namespace echelon
