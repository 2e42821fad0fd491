#include "echelon/sim/march.hpp"

#include "echelon/sim/units.hpp"

namespace echelon {

void Station::traverse(Archive& archive)
{
    archive.field("position", position);
    archive.field("middle", middle);
    archive.field("right", right);
    archive.field("width", width, 0_fx, 16000_fx);
    archive.field("course", course);
    archive.field("files", files);
    archive.field("stretch", stretch, 1_fx, mostStretch);
    archive.field("shortening", shortening, 0_fx, 32000_fx);
    archive.field("isConfined", isConfined);
}

Fixed Trail::alongAt(Fixed depth) const
{
    if (stations.back().shortening == 0_fx) {
        return depth;
    }
    if (depth <= 0_fx || depth >= depthAt(end())) {
        return depth <= 0_fx ? depth : depth + stations.back().shortening;
    }
    const auto depthOf = [&](const Station& station) {
        return Fixed::fromInt(&station - stations.data()) - station.shortening;
    };
    const auto beyond = std::ranges::upper_bound(stations.begin() + 1, stations.end(), depth, {}, depthOf);
    const Station& here = *(beyond - 1);
    return Fixed::fromInt(&here - stations.data()) + (depth - depthOf(here)) * here.stretch;
}

void Trail::traverse(Archive& archive)
{
    archive.field("stations", stations);
    archive.field("firstDirection", firstDirection);
    archive.field("lastDirection", lastDirection);
    archive.field("bodyMargin", body.margin, 0, 2);
    archive.field("bodyHeight", body.height, 2, 6);
}

void Pass::traverse(Archive& archive)
{
    archive.field("entrance", entrance, 0, maxCount);
    archive.field("exit", exit, 0, maxCount);
    archive.field("width", width, 1_fx, 16000_fx);
    archive.field("menBefore", menBefore, 0, maxUnits);
    archive.field("menNotOut", menNotOut, 0, maxUnits);
    archive.field("groupsAhead", groupsAhead, 0, maxCount);
    archive.field("ticksWaited", ticksWaited, 0, maxCount);
    archive.field("behind", behind);
}

void Plot::traverse(Archive& archive)
{
    archive.field("asked", asked);
    archive.field("centre", centre);
    archive.field("halfWidth", halfSize.x, 0_fx, 8000_fx);
    archive.field("halfDepth", halfSize.z, 0_fx, 8000_fx);
    archive.field("facing", facing);
    archive.field("isShared", isShared);
}

void March::traverse(Archive& archive)
{
    archive.field("bodyMargin", body.margin, 0, 2);
    archive.field("bodyHeight", body.height, 2, 6);
    archive.field("route", route);
    archive.field("trails", trails);
    archive.field("passes", passes);
    archive.field("leaderSlot", leaderSlot);
    archive.field("halfWidth", halfWidth, 0_fx, 4000_fx);
    archive.field("lead", lead, -4000_fx, 4000_fx);
    archive.field("rear", rear, -4000_fx, 4000_fx);
    archive.field("spacing", spacing, 0.5_fx, 64_fx);
    archive.field("strength", strength, 0, maxUnits);
    archive.field("head", head);
    archive.field("anchor", anchor);
    archive.field("pace", pace, 0_fx, longestStride);
    archive.field("speed", speed, 0_fx, longestStride);
    archive.field("quickstep", quickstep, 1_fx, 2_fx);
    archive.field("keepsRanks", keepsRanks);
    archive.field("waitsForStragglers", waitsForStragglers);
    archive.field("isFallingIn", isFallingIn);
    archive.field("hasStrayPosts", hasStrayPosts);
    archive.field("mayExtend", mayExtend);
    archive.field("isFlowing", isFlowing);
    archive.field("unreachedGoal", unreachedGoal);
    archive.field("waypoint", waypoint);
}

} // namespace echelon
