#include "layouts.hpp"

namespace echelon::format1 {
namespace {

constexpr std::size_t teams = 8;
constexpr std::size_t controlGroupSlots = 10;

Layout islandShape(const char* name = "")
{
    return tunables(name, {"land", "raggedness", "hills", "cliffs", "woods", "rocks"});
}

Layout simTunables(const char* name)
{
    return tunables(
        name, {"formation.spacing",   "formation.block-gap",  "march.hurry",        "march.slowest-pace",
               "march.turn-rate",     "march.match-range",    "route.width-weight", "route.budget",
               "crowd.sidestep",      "crowd.corrections",    "crowd.patience",     "world.gravity",
               "walk.sprint",         "walk.jump-height",     "walk.reach",         "sapper.dig-time",
               "sapper.build-time",   "sapper.reach",         "combat.lethality",   "combat.flank-damage",
               "combat.rear-damage",  "combat.wheel-rate",    "combat.rank-bonus",  "combat.leader-guard",
               "combat.height-range", "combat.scatter",       "morale.fear",        "morale.flank-fear",
               "morale.leader-range", "morale.leader-loss",   "morale.recovery",    "supply.keep",
               "supply.flag",         "supply.training-rate", "supply.army-limit"});
}

Layout choice(const char* name)
{
    return structure(name, {text("scenario"), text("map"), optional("seed", number), optional("size", number),
                            optional("shape", islandShape()), "isSpectated"});
}

Layout commander()
{
    return structure({"team", "difficulty", structure("random", {"state"}), "enemyStrength",
                      optional("searchAt", vec2()), optional("barredGoal", vec2()), list("shunUntil", number),
                      optional("nextRecruit", number), "isAssaulting"});
}

Layout rules(const char* name)
{
    const Layout weapon = structure("weapon", {"damage", "reload", "range", "leastRange", "missileSpeed",
                                               "blast", "flanking", list("factors", number)});
    const Layout type = structure({text("name"), text("label"), text("plural"), text("model"), "role",
                                   "radius", "height", "speed", "health", "works", text("help"), "sight",
                                   weapon, "cost", "squad", "stone", "recruits", "isKeep"});
    return structure(name, {list("types", type), list("rankNames", text()), list("titles", text())});
}

/// There was only one player.
Layout avatar()
{
    return structure(
        {constant("player", 0), handle("unit"), stride("stride"), vec3("velocity"), "holdsGroup"});
}

Layout missile()
{
    return structure({"shooterType", "team", handle("shooter"), "damage", vec3("from"), vec3("to"), "apex",
                      "flight", "age"});
}

Layout groundMask(const char* name)
{
    return structure(name, {"x", "z", "across", "down", list("words", number)});
}

Layout flag()
{
    return structure({vec3("position"), optional("holder", number), "taker", "effort",
                      array("lastSeen", teams, optional("", number))});
}

Layout productionQueue()
{
    const Layout batch = structure({"type", "count", handle("refills")});
    return structure({handle("building"), optional("rally", destination()), list("batches", batch), "ticks"});
}

Layout viewpoint(const char* name)
{
    const Layout slot = structure({list("units", handle()), list("wholeGroups", handle())});
    return structure(name, {list("selection", handle()),
                            structure("controlGroups", {array("slots", controlGroupSlots, slot)}),
                            float32("focusX"), float32("focusY"), float32("focusZ"), float32("distance"),
                            float32("yaw"), float32("pitch"), optional("cutaway", number),
                            optional("flyingAt", vec3()), float32("lookYaw"), float32("lookPitch")});
}

} // namespace

Layout summary()
{
    return structure({text("name"), text("title"), "tick", "writtenAt"});
}

Layout world(const char* name)
{
    return structure(name, {blockBox("bounds"), "surroundings", list("chunks", structure({pairs("runs")}))});
}

Layout match()
{
    return structure({
        text("title"),
        choice("choice"),
        "isSandbox",
        optional("island", structure({"seed", "size", list("camps", vec2()), islandShape("shape")})),
        list("commanders", commander()),
        optional("tutorial", structure({"lesson"})),
        list("history", array("", teams, number)),
        array("fallen", teams, number),

        constant("workingRevision", 1),
        "tick",
        rules("rules"),
        simTunables("tunables"),
        world("world"),
        units("units"),
        groups("groups"),
        optional("avatars", avatar()), // In format 2 an optional value is a list of none or one.
        list("missiles", missile()),
        terms("terms"),
        list("sides",
             structure({"isPlaying", "supply", "stone", groundMask("seen"), groundMask("explored")})),
        list("flags", flag()),
        list("productionQueues", productionQueue()),
        optional("winner", number),
        "randomSeed",
        "lastFoughtAt",
        "searches",
        "rescues",
        "lastPlanTicket",
        array("groupsNamed", teams, number),

        viewpoint("viewpoint"),
    });
}

} // namespace echelon::format1
