#include "echelon/sim/march.hpp"

#include "echelon/sim/units.hpp"

namespace echelon {

void Station::traverse(Archive& archive)
{
    archive.field("position", position);
    archive.field("middle", middle);
    archive.field("right", right);
    archive.field("course", course);
    archive.field("isConfined", isConfined);
}

void Trail::traverse(Archive& archive)
{
    archive.field("stations", stations);
    archive.field("firstDirection", firstDirection);
    archive.field("lastDirection", lastDirection);
}

void Approach::traverse(Archive& archive)
{
    archive.field("position", position);
    archive.field("previous", previous, -1, maxCount);
}

void March::traverse(Archive& archive)
{
    archive.field("bodyMargin", body.margin, 0, 2);
    archive.field("bodyHeight", body.height, 2, 6);
    archive.field("route", route);
    archive.field("trails", trails);
    archive.field("approaches", approaches);
    archive.field("leaderSlot", leaderSlot);
    archive.field("halfWidth", halfWidth, 0_fx, 4000_fx);
    archive.field("lead", lead, -4000_fx, 4000_fx);
    archive.field("anchor", anchor);
    archive.field("pace", pace, 0_fx, longestStride);
    archive.field("speed", speed, 0_fx, longestStride);
    archive.field("keepsRanks", keepsRanks);
    archive.field("waitsForStragglers", waitsForStragglers);
    archive.field("spreadings", spreadings);
    archive.field("waypoint", waypoint);
}

} // namespace echelon
