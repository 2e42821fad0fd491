#include "echelon/sim/mission.hpp"

namespace echelon {
namespace {

constexpr Fixed furthestFromLine = 4000_fx; ///< Metres.

} // namespace

void Sector::traverse(Archive& archive)
{
    archive.field("across", middle.across, -furthestFromLine, furthestFromLine);
    archive.field("ahead", middle.ahead, -furthestFromLine, furthestFromLine);
    archive.field("front", front, 0_fx, Order::widestFront);
    archive.field("depth", depth, 0_fx, Order::widestFront);
    archive.field("turn", turn);
}

void Part::traverse(Archive& archive)
{
    archive.field("role", role);
    archive.field("commandRole", commandRole);
    archive.field("sector", sector);
    archive.field("isCommitted", isCommitted);
    archive.field("isInSupport", isInSupport);
    archive.field("fallsBack", fallsBack);
    archive.field("helps", helps);
    archive.field("sentTo", sentTo);
    archive.field("givenAt", givenAt);
    archive.field("thinksAt", thinksAt);
    archive.field("alarmedAt", alarmedAt);
}

void Plan::traverse(Archive& archive)
{
    archive.field("stage", stage);
    archive.field("stageBeganAt", stageBeganAt);
    archive.field("promptedAt", promptedAt);
    archive.field("origin", origin);
    archive.field("facing", facing);
    archive.field("front", front, 0_fx, Order::widestFront);
    archive.field("drawnAt", drawnAt);
    archive.field("nearestToGoal", nearestToGoal);
    archive.field("menAtStart", menAtStart, 0, maxUnits);
    archive.field("strengthOfAll", strengthOfAll);
    archive.field("quietSince", quietSince);
    archive.fields("inroads", inroads, "battlement", battlement);
    archive.field("sieges", sieges, 0, maxCount);
}

void Mission::traverse(Archive& archive)
{
    archive.field("order", order);
    archive.field("later", later);
    archive.field("formation", formation);
    archive.workingField("plan", plan);
}

} // namespace echelon
