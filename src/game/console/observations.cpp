#include "observations.hpp"

namespace echelon {
namespace {

using Segment = std::array<glm::vec2, 2>;

std::array<JsonText::Decimal, 2> toThousandths(glm::vec2 screen)
{
    return {{{std::llround(screen.x * 1e3) * 10}, {std::llround(screen.y * 1e3) * 10}}};
}

/// Nothing unless he is in the picture.
std::optional<Segment> screenPlaceOf(const Scene& scene, const std::vector<bool>& isOnScreen,
                                     UnitHandle handle)
{
    if (!scene.known.units.contains(handle) || !isOnScreen[scene.known.units.indexOf(handle)]) {
        return std::nullopt;
    }
    const UnitIndex unit = scene.known.units.indexOf(handle);
    return scene.view.projectSegment(scene.baseOf(unit), scene.topOf(unit));
}

void writeUnit(JsonText& out, const PlayerView& known, UnitHandle handle,
               const std::optional<Segment>& screen)
{
    const UnitIndex unit = known.units.indexOf(handle);
    const Profile& profile = known.units.profiles[unit];
    const UnitType& type = known.typeOf(unit);
    out.field("id", known.units.idOf(handle))
        .field("type", type.name)
        .field("team", static_cast<int>(profile.team))
        .field("pos", known.units.positions[unit])
        .field("rank", profile.rank)
        .field("health", profile.health)
        .field("building", type.isBuilding())
        .field("group", idIfKnown(known.groups, profile.group))
        .object("screen", screen,
                [&](const Segment& ends) {
                    out.field("base", toThousandths(ends.front())).field("top", toThousandths(ends.back()));
                })
        .field("gate", type.isGate ? std::optional(gateModeNames[static_cast<std::size_t>(profile.gate)])
                                   : std::nullopt);
}

void writeOrder(JsonText& out, const PlayerView& known, const Order& order)
{
    out.field("kind", nameOf(order.kind));
    if (order.namesPlace() || order.kind == OrderKind::Bombard) {
        out.field("goal", order.goal.point);
    } else if (known.units.contains(order.target)) {
        out.field("target", known.units.idOf(order.target));
    }
}

std::vector<std::string_view> influencesOn(const UnitGroup& group, bool helping)
{
    std::vector<std::string_view> names;
    const Influences influences = group.morale.influences();
    for (int i = 0; i < influenceCount; ++i) {
        if (const auto influence = static_cast<Influence>(i);
            influences.has(influence) && helps(influence) == helping) {
            names.push_back(influenceNames[i]);
        }
    }
    return names;
}

std::vector<const Order*> ordersOf(const UnitGroup& group)
{
    std::vector<const Order*> orders;
    if (group.mission) {
        orders.push_back(&group.mission->order);
    }
    for (const Order& order : group.mission ? group.mission->later : group.orders) {
        if (order.kind != OrderKind::Lead) {
            orders.push_back(&order);
        }
    }
    return orders;
}

void writeGroup(JsonText& out, const PlayerView& known, const UnitGroup& group)
{
    // The view does not hold an enemy's secrets, so their values would be mere defaults.
    const bool isVeiled = known.isVeiled(group.team);
    const auto secret = [&](auto value) { return isVeiled ? std::nullopt : std::optional(std::move(value)); };
    out.field("id", known.groups.idOf(group.handle))
        .field("team", static_cast<int>(group.team))
        .field("leader", known.units.idOf(group.leader.unit))
        .field("members", idsOf(known.units, group.members))
        .field("parent", idIfKnown(known.groups, group.parent))
        .field("subgroups", idsOf(known.groups, group.subgroups))
        .field("standing", group.isStanding)
        .field("formation", secret(nameOf(group.formation)))
        .objects("orders", isVeiled ? std::vector<const Order*>() : ordersOf(group),
                 [&](const Order* order) { writeOrder(out, known, *order); })
        .field("name", secret(std::string_view(group.name)))
        .field("title", secret(std::string_view(known.titleOf(group))))
        .field("following", secret(group.followsParent()))
        .field("stance", secret(stanceNames[static_cast<std::size_t>(group.stance)]))
        .field("morale", group.morale.level)
        .field("broken", group.morale.isBroken)
        .field("fighting", secret(group.engagement.isOn))
        .field("banner", nameOf(group.morale.demeanour()))
        .field("fatigue", secret((group.morale.fatigue * Morale::full).round()))
        .field("helps", secret(influencesOn(group, true)))
        .field("hurts", secret(influencesOn(group, false)))
        .field("role", known.groups.playsPart(group.handle) ? std::optional(nameOf(group.part->commandRole))
                                                            : std::nullopt)
        .field("controller",
               group.controller ? std::optional(static_cast<int>(*group.controller)) : std::nullopt);
}

std::vector<std::string_view> upgradesOf(const PlayerView& known, Team team)
{
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < known.rules.upgrades.size(); ++i) {
        if (known.sideOf(team).hasUpgrade(i)) {
            names.push_back(known.rules.upgrades[i].name);
        }
    }
    return names;
}

} // namespace

void writeUnits(JsonText& out, Caller& caller, std::vector<UnitHandle> named)
{
    caller.controls().refreshScene();
    const Scene& scene = caller.controls().scene();
    const PlayerView known = caller.look();
    const Units& units = known.units;
    if (named.empty()) {
        for (UnitIndex unit = 0; unit < units.size(); ++unit) {
            named.push_back(units.handleAt(unit));
        }
        std::ranges::sort(named, {}, [&](UnitHandle unit) { return units.idOf(unit); });
    }
    std::vector<bool> isOnScreen(scene.known.units.size());
    const bool isAtKeyboard = caller.isAtKeyboard();
    for (const UnitIndex unit : scene.objectsOnScreen) {
        isOnScreen[unit] = isAtKeyboard;
    }
    out.objects("units", named, [&](UnitHandle unit) {
        writeUnit(out, known, unit, screenPlaceOf(scene, isOnScreen, unit));
    });
}

void writeGroups(JsonText& out, const PlayerView& known)
{
    out.objects("groups", known.groups.inOrder(),
                [&](GroupHandle group) { writeGroup(out, known, known.groups[group]); });
}

void writeTeams(JsonText& out, const PlayerView& known)
{
    std::vector<Team> teams;
    for (int number = 0; number < teamCount; ++number) {
        if (const auto team = static_cast<Team>(number);
            known.sideOf(team).isPlaying && !known.isVeiled(team)) {
            teams.push_back(team);
        }
    }
    out.objects("teams", teams, [&](Team team) {
        out.field("team", static_cast<int>(team))
            .field("supply", known.sideOf(team).supply.floor())
            .field("stone", known.sideOf(team).stone)
            .field("army", known.armyOf(team))
            .field("upgrades", upgradesOf(known, team))
            .field("resigned", known.sideOf(team).hasResigned);
    });
    out.objects("flags", known.flags, [&](const Flag& flag) {
        out.field("pos", flag.position)
            .field("holder", numberOf(flag.holder))
            .field("fortified", known.units.contains(flag.redoubt));
    });
}

} // namespace echelon
