#include "echelon/sim/battle.hpp"

namespace echelon {

void Fighter::traverse(Archive& archive)
{
    archive.workingField("foe", foe);
    archive.workingField("aim", aim);
    archive.workingField("attacker", attacker);
    archive.workingField("struckAt", struckAt);
    archive.workingField("readyAt", readyAt);
    archive.field("kills", kills, 0, maxCount);
}

void Engagement::traverse(Archive& archive)
{
    archive.field("isOn", isOn);
    archive.field("isHandToHand", isHandToHand);
    archive.field("front", front);
    archive.field("origin", origin);
    archive.field("quietTicks", quietTicks, 0, maxCount);
    archive.field("threat", threat);
    archive.field("threatenedAt", threatenedAt);
    archive.field("chargesUntil", chargesUntil);
}

void Morale::traverse(Archive& archive)
{
    archive.field("level", level, 0, full);
    archive.field("isBroken", isBroken);
    archive.workingField("shakenAt", shakenAt);
}

void Manoeuvre::Wing::traverse(Archive& archive)
{
    archive.field("group", group);
    archive.field("arrow", arrow);
}

void Manoeuvre::traverse(Archive& archive)
{
    archive.field("wings", wings);
    archive.field("holdAt", holdAt);
    archive.field("strikesBy", strikesBy);
    archive.field("hasStruck", hasStruck);
}

void Missile::traverse(Archive& archive)
{
    archive.field("shooterType", shooterType);
    archive.field("team", team);
    archive.field("shooter", shooter);
    archive.field("damage", damage, 0, maxCount);
    archive.field("from", from);
    archive.field("to", to);
    archive.field("apex", apex);
    archive.field("flight", flight, 1, 2000);
    archive.field("age", age, 0, 4000);
}

} // namespace echelon
