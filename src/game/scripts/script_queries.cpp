// The calls that only look.
#include "script_calls.hpp"

namespace echelon {
namespace {

using Queried = Result<ScriptValue>;

/// In order, whatever order the units are stored in.
Queried listIds(const ScriptCalls& calls, std::vector<Serial> ids)
{
    constexpr int costOfAnId = 4; ///< Instructions.
    if (const auto paid = calls.sandbox.charge(costOfAnId * std::ssize(ids)); !paid) {
        return paid.error();
    }
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ScriptValue(ids);
}

Queried queryUnits(const ScriptCalls& calls, const ScriptArgument& in)
{
    std::vector<Serial> ids;
    for (const UnitHandle unit : calls.unitsOf(in.at(0, "the units"))) {
        ids.push_back(calls.state.units.idOf(unit));
    }
    return listIds(calls, std::move(ids));
}

/// Those that have any of these men; or else the heads of their chains of command.
Queried queryGroups(const ScriptCalls& calls, const ScriptArgument& in, bool takesTops)
{
    const Groups& groups = calls.state.groups;
    std::vector<Serial> ids;
    for (const UnitHandle unit : calls.unitsOf(in.at(0, "the units"))) {
        if (const GroupHandle group = calls.state.units.profile(unit).group) {
            const Serial id = groups.idOf(takesTops ? groups.rootOf(group) : group);
            ids.resize(ids.size() + (ids.empty() || ids.back() != id ? 1 : 0), id);
        }
    }
    return listIds(calls, std::move(ids));
}

Queried queryUnit(const ScriptCalls& calls, const ScriptArgument& in)
{
    const SimState& state = calls.state;
    const UnitHandle unit = state.units.find(in.at(0, "the id").id());
    if (!unit) {
        return ScriptValue();
    }
    const Profile& profile = state.units.profile(unit);
    ScriptValue told = positionOf(state.units.position(unit));
    told.update({{"id", state.units.idOf(unit)},
                 {"type", state.typeOf(unit).name},
                 {"team", static_cast<int>(profile.team)},
                 {"rank", profile.rank},
                 {"health", profile.health},
                 {"group", profile.group ? ScriptValue(state.groups.idOf(profile.group)) : ScriptValue()},
                 {"on_foot", state.avatarIn(unit) != nullptr}});
    return told;
}

Queried queryGroup(const ScriptCalls& calls, const ScriptArgument& in)
{
    const SimState& state = calls.state;
    const GroupHandle handle = calls.findGroup(in.at(0, "the group"));
    if (!handle) {
        return ScriptValue();
    }
    const UnitGroup& group = state.groups[handle];
    ScriptValue told = positionOf(state.units.position(group.leader.unit));
    told.update({{"id", state.groups.idOf(handle)},
                 {"name", group.name},
                 {"team", static_cast<int>(group.team)},
                 {"leader", state.units.idOf(group.leader.unit)},
                 {"men", state.groups.strengthOf(handle)},
                 {"parent", group.parent ? ScriptValue(state.groups.idOf(group.parent)) : ScriptValue()},
                 {"broken", group.morale.isBroken},
                 {"idle", !group.hasOrders()}});
    return told;
}

Queried queryArea(const ScriptCalls& calls, const ScriptArgument& in)
{
    const Area area = calls.areaOf(in.at(0, "the area"));
    return ScriptValue{
        {"x", area.centre.x.toDouble()}, {"z", area.centre.z.toDouble()}, {"radius", area.radius.toDouble()}};
}

Queried queryFlags(const ScriptCalls& calls, const ScriptArgument& /*none*/)
{
    ScriptValue flags = ScriptValue::array();
    for (const Flag& flag : calls.state.flags) {
        flags.push_back(positionOf(flag.position));
        flags.back()["holder"] = flag.holder ? ScriptValue(static_cast<int>(*flag.holder)) : ScriptValue();
    }
    return flags;
}

Queried queryStores(const ScriptCalls& calls, const ScriptArgument& in)
{
    const Side& side = calls.state.sideOf(in.at(0, "the team").team());
    return ScriptValue{{"supply", side.supply.floor()}, {"stone", side.stone}};
}

Queried queryBlock(const ScriptCalls& calls, const ScriptArgument& in)
{
    const Vec3 point{in.at(0, "x").coordinate(), in.at(1, "y").coordinate(), in.at(2, "z").coordinate()};
    return ScriptValue(nameOf(calls.state.world.at(blockAt(point))));
}

Queried queryWalk(const ScriptCalls& calls, const ScriptArgument& in)
{
    const NavLayer& layer = calls.state.layerFor(in.at(0, "the team").team());
    const auto from = nearestPlace(layer, {calls.placeOf(in.at(1, "the start"))});
    const auto to = nearestPlace(layer, {calls.placeOf(in.at(2, "the end"))});
    return ScriptValue(from && to && layer.componentAt(*from) == layer.componentAt(*to));
}

} // namespace

std::span<const ScriptCall> scriptQueries()
{
    using Calls = const ScriptCalls&;
    using In = const ScriptArgument&;
    static const std::vector<ScriptCall> table{
        {"count",
         [](Calls calls, In in) -> Queried {
             return ScriptValue(calls.unitsOf(in.at(0, "the units")).size());
         }},
        {"units", queryUnits},
        {"groups", [](Calls calls, In in) { return queryGroups(calls, in, false); }},
        {"armies", [](Calls calls, In in) { return queryGroups(calls, in, true); }},
        {"unit", queryUnit},
        {"group", queryGroup},
        {"area", queryArea},
        {"flags", queryFlags},
        {"stores", queryStores},
        {"block", queryBlock},
        {"ground",
         [](Calls calls, In in) -> Queried {
             return ScriptValue(onGround(calls.state.world, calls.placeOf(in.at(0, "the place"))).y.floor());
         }},
        {"can_walk", queryWalk},
        {"sees",
         [](Calls calls, In in) -> Queried {
             const Team team = in.at(0, "the team").team();
             const std::vector<UnitHandle> units = calls.unitsOf(in.at(1, "the units"));
             const auto seen = std::ranges::find_if(
                 units, [&](UnitHandle unit) { return calls.state.isSeenBy(team, unit); });
             return seen != units.end() ? ScriptValue(calls.state.units.idOf(*seen)) : ScriptValue();
         }},
    };
    return table;
}

} // namespace echelon
