#include "echelon/sim/battle.hpp"

namespace echelon {

void Fighter::traverse(Archive& archive)
{
    archive.workingField("foe", foe);
    archive.workingField("aim", aim);
    archive.workingField("attacker", attacker);
    archive.workingField("attackedAt", attackedAt);
    archive.workingField("struckAt", struckAt);
    archive.workingField("readyAt", readyAt);
    archive.field("kills", kills, 0, maxCount);
}

void Stand::traverse(Archive& archive)
{
    archive.field("place", place);
    archive.field("pace", pace, 0_fx, 1_fx);
    archive.field("leeway", leeway, 0_fx, 100_fx);
    archive.field("footing", footing);
    archive.field("run", run, 0_fx, 100_fx);
    archive.field("reelsUntil", reelsUntil);
    archive.field("facing", facing);
    archive.field("front", front);

    archive.field("row", row);
    archive.field("weight", weight);
    archive.field("isRanked", isRanked);
    archive.field("isBraced", isBraced);
    archive.field("barsWay", barsWay);
}

void Condition::traverse(Archive& archive)
{
    archive.field("fear", fear, 0_fx, 1_fx);
    archive.field("fatigue", fatigue, 0_fx, 1_fx);
    archive.field("hasFled", hasFled);
    archive.workingField("shock", shock);
    archive.workingField("outcry", outcry);
    archive.workingField("shakenAt", shakenAt);
}

void File::traverse(Archive& archive)
{
    archive.field("men", men);
    archive.field("lead", lead, -8000_fx, 8000_fx);
    archive.field("home", home, -8000_fx, 8000_fx);
}

void BattleLine::traverse(Archive& archive)
{
    archive.field("files", files);
    archive.field("origin", origin);
    archive.field("facing", facing);
    archive.field("spacing", spacing, 0.5_fx, 10_fx);
    archive.field("ranks", ranks, 1, maxCount);
    archive.field("hasTurned", hasTurned);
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
    archive.workingField("posture", posture);
    archive.workingField("line", line);
    archive.workingField("opponent", opponent);
    archive.workingField("standsGround", standsGround);
    archive.workingField("isCramped", isCramped);
    archive.workingField("ticksInDisorder", ticksInDisorder);
    archive.workingField("coveredEnds", coveredEnds);
    archive.workingField("width", width);
    archive.workingField("turned", turned);
    archive.workingField("stillTicks", stillTicks);
    archive.workingField("vainTicks", vainTicks);
    archive.workingField("helplessTicks", helplessTicks);
    archive.workingField("waryUntil", waryUntil);
    archive.workingField("caughtAt", caughtAt);
    archive.workingField("panickedAt", panickedAt);
    archive.workingField("orderedAt", orderedAt);
    archive.workingField("breaksOffUntil", breaksOffUntil);
}

void Halt::traverse(Archive& archive)
{
    archive.field("isOn", isOn);
    archive.field("ticksLeft", ticksLeft, 0, maxCount);
    archive.field("groupsAhead", groupsAhead);
    archive.field("commonEnemy", commonEnemy);
}

Influences Morale::influences() const
{
    using enum Influence;
    const Influences all = felt | feltBefore;
    if (isBroken) {
        return all & ~Influences{Ranks, Neighbours, Braced, AllRound, HighGround, Charging, Pushes, Laps};
    }
    return all.has(Cramped) || all.has(RanksBroken) ? all & ~Influences{Ranks} : all;
}

Demeanour Morale::demeanour() const
{
    if (isBroken) {
        return Demeanour::Broken;
    }
    if (influences().has(Influence::Flanked)) {
        return Demeanour::Flanked;
    }
    if (level < wavering) {
        return Demeanour::Wavering;
    }
    if (influences().has(Influence::Charging)) {
        return Demeanour::Charging;
    }
    return influences().has(Influence::Tired) ? Demeanour::Tired : Demeanour::Steady;
}

Morale Morale::outward() const
{
    return {.level = level,
            .isBroken = isBroken,
            .felt = influences() & Influences{Influence::Flanked, Influence::Charging, Influence::Tired}};
}

void Morale::traverse(Archive& archive)
{
    archive.field("level", level, 0, full);
    archive.field("isBroken", isBroken);
    archive.workingField("fatigue", fatigue);
    archive.workingField("shock", shock);
    archive.workingField("felt", felt);
    archive.workingField("feltBefore", feltBefore);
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
    archive.field("isAimedAtEmbrasure", isAimedAtEmbrasure);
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
