#include "layouts.hpp"

namespace echelon::format1 {
namespace {

Layout handleTable(const char* name)
{
    const Layout slot = structure({"generation", "index", "serial"});
    return structure(
        name, {list("slots", slot), list("freeSlots", number), list("handles", handle()), "lastSerial"});
}

Layout lead(const char* name)
{
    return structure(name, {handle("unit"), "wasAppointed"});
}

Layout engagement(const char* name)
{
    return structure(name, {"isOn", "isHandToHand", "front", vec3("origin"), "quietTicks", handle("threat"),
                            "threatenedAt", "chargesUntil"});
}

Layout manoeuvre()
{
    const Layout wing = structure({handle("group"), list("arrow", vec3())});
    return structure({list("wings", wing), destination("holdAt"), "strikesBy", "hasStruck"});
}

Layout march()
{
    const Layout station =
        structure({vec3("position"), vec2("middle"), vec2("right"), "course", "isConfined"});
    const Layout trail =
        structure({list("stations", station), vec2("firstDirection"), vec2("lastDirection")});
    const Layout approach = structure({vec3("position"), "previous"});
    return structure({"bodyMargin", "bodyHeight", list("route", vec3()), list("trails", trail),
                      list("approaches", approach), vec2("leaderSlot"), "halfWidth", "lead", "anchor", "pace",
                      "speed", "keepsRanks", "waitsForStragglers", "spreadings",
                      optional("waypoint", number)});
}

Layout worksite()
{
    const Layout task = structure({blockChange("change"), "isInner", "failures", "notBefore"});
    const Layout labourer = structure(
        {handle("unit"), optional("block", blockPos()), blockPos("stand"), list("way", vec3()), "ticks"});
    return structure({vec3("exit"), list("tasks", task), list("safeStands", blockPos()),
                      list("labourers", labourer), "ticksIdle", "abandoned"});
}

} // namespace

Layout units(const char* name)
{
    const Layout profile =
        structure({"type", "team", "rank", "health", "seenBy", "isFinished", handle("group")});
    const Layout body =
        structure({vec2("velocity"), vec2("drift"), "facing", "heldUp", "gait", "ticksFalling", "effort"});
    const Layout assignment = structure(
        {handle("commander"), "slotDistance", "slotAngle", "along", "fileUntil", optional("waypoint", vec2()),
         "approach", "trail", "postFacing", optional("course", number), optional("passing", number),
         "looksWaited", "secondsMilling", "givesWay", "mustLook", "standsFirm"});
    const Layout fighter =
        structure({handle("foe"), vec2("aim"), handle("attacker"), "struckAt", "readyAt", "kills"});
    return structure(name, {handleTable("table"), list("x", number), list("y", number), list("z", number),
                            list("heights", number), list("profiles", profile), list("bodies", body),
                            list("activities", number), list("posts", vec3()),
                            list("assignments", assignment), list("fighters", fighter)});
}

Layout groups(const char* name)
{
    const Layout group = structure({
        handle("handle"),
        "team",
        text("name"),
        "isStanding",
        list("members", handle()),
        lead("leader"),
        lead("absentLeader"),
        handle("parent"),
        list("subgroups", handle()),
        "isOnItsOwn",
        "wasSentOut",
        "establishment",
        "stance",
        "usesTactics",
        structure("morale", {"level", "isBroken", "shakenAt"}),
        engagement("engagement"),
        optional("manoeuvre", manoeuvre()),
        "formation",
        "matchesSpeed",
        "facing",
        list("orders", order()),
        optional("march", march()),
        optional("worksite", worksite()),
        "planTicket",
    });
    return structure(name, {handleTable("table"), list("list", group)});
}

} // namespace echelon::format1
