#include "echelon/sim/march.hpp"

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
    archive.field("previous", previous);
}

void March::traverse(Archive& archive)
{
    archive.field("bodyMargin", body.margin);
    archive.field("bodyHeight", body.height);
    archive.field("route", route);
    archive.field("trails", trails);
    archive.field("approaches", approaches);
    archive.field("leaderSlot", leaderSlot);
    archive.field("halfWidth", halfWidth);
    archive.field("lead", lead);
    archive.field("anchor", anchor);
    archive.field("pace", pace);
    archive.field("speed", speed);
    archive.field("keepsRanks", keepsRanks);
    archive.field("waitsForStragglers", waitsForStragglers);
    archive.field("spreadings", spreadings);
    archive.field("waypoint", waypoint);
}

} // namespace echelon
