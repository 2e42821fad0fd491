#include "script_calls.hpp"

namespace echelon {

std::vector<std::string_view> ScriptCalls::names()
{
    std::vector<std::string_view> all;
    for (const auto table : {scriptQueries(), scriptActions()}) {
        std::ranges::transform(table, std::back_inserter(all), &ScriptCall::name);
    }
    return all;
}

Result<ScriptValue> ScriptCalls::answer(std::string_view name, const ScriptValue& arguments)
{
    constexpr int costOfACall = 50; ///< Instructions.
    std::optional<Error> problem;
    Result<ScriptValue> answered = failure("there is no such call");
    for (const auto table : {scriptQueries(), scriptActions()}) {
        if (const auto call = std::ranges::find(table, name, &ScriptCall::name);
            call != table.end() && sandbox.charge(costOfACall)) {
            answered = call->answer(*this, {arguments, {}, problem});
        }
    }
    return answered && !problem
               ? std::move(answered)
               : failure("{}: {}", name, problem ? problem->message : answered.error().message);
}

std::vector<UnitHandle> ScriptCalls::unitsOf(const ScriptArgument& who) const
{
    constexpr int unitsForAnInstruction = 4;
    const Units& units = state.units;
    std::vector<UnitHandle> found;
    for (std::size_t i = 0; i < who.size(); ++i) {
        if (const UnitHandle unit = units.find(who.at(i, "a unit's id").id())) {
            found.push_back(unit);
        }
    }
    if (who.size() > 0 || who.isEmptyTable() || !sandbox.charge(units.size() / unitsForAnInstruction)) {
        return found;
    }
    who.expectKeys({"team", "type", "area", "group", "steady"});
    if (!who.isGiven()) {
        who.reject("are missing: give a table such as { team = 0 }, or a list of ids");
    }
    const int team = who["team"].isGiven() ? static_cast<int>(who["team"].team()) : -1;
    const int type =
        who["type"].isGiven() ? static_cast<int>(who["type"].choice(state.rules.typeNames())) : -1;
    const bool hasArea = who["area"].isGiven();
    const Area area = hasArea ? areaOf(who["area"]) : Area{};
    const bool mustBeSteady = who["steady"].flag();
    const auto consider = [&](UnitIndex unit) {
        const Profile& profile = units.profiles[unit];
        if ((team < 0 || static_cast<int>(profile.team) == team) &&
            (type < 0 ? !units.states[unit].isBuilding() : static_cast<int>(profile.type) == type) &&
            (!hasArea || area.contains(units.positions.flat(unit))) &&
            !(mustBeSteady && units.conditions[unit].hasFled)) {
            found.push_back(units.handleAt(unit));
        }
    };
    if (!who["group"].isGiven()) {
        for (UnitIndex unit = 0; unit < units.size(); ++unit) {
            consider(unit);
        }
    } else if (const GroupHandle top = findGroup(who["group"])) {
        for (const UnitHandle member : state.groups.membersOf(state.groups.treeOf(top))) {
            consider(units.indexOf(member));
        }
    }
    return found;
}

Area ScriptCalls::areaOf(const ScriptArgument& area) const
{
    if (!area.isText()) {
        return {{},
                {area["x"].coordinate(), area["z"].coordinate()},
                Fixed::fromDouble(area["radius"].number({0, Area::largestRadius.toDouble()}))};
    }
    if (areas.empty()) {
        area.reject("names an area, and the scenario has none");
        return {};
    }
    std::vector<std::string_view> known;
    std::ranges::transform(areas, std::back_inserter(known),
                           [](const Area& each) { return std::string_view(each.name); });
    return areas[area.choice(known)];
}

Vec2 ScriptCalls::placeOf(const ScriptArgument& place) const
{
    if (place.isText()) {
        return areaOf(place).centre;
    }
    if (place.size() == 2) {
        return {place.at(0, "x").coordinate(), place.at(1, "z").coordinate()};
    }
    if (!place["x"].isGiven()) {
        place.reject("must be an area's name, { X, Z }, or a table with x and z");
    }
    return {place["x"].coordinate(), place["z"].coordinate()};
}

GroupHandle ScriptCalls::findGroup(const ScriptArgument& group) const
{
    if (!group.isText()) {
        if (!group.isNumber() && !group["id"].isGiven()) {
            group.reject("must be a group's id or name");
        }
        return state.groups.find((group.isNumber() ? group : group["id"]).id());
    }
    const std::string name = group.text();
    const std::vector<GroupHandle> all = state.groups.inOrder();
    const auto found = std::ranges::find(
        all, name, [&](GroupHandle each) -> auto& { return state.groups[each].name; });
    return found != all.end() && sandbox.charge(std::ssize(all)) ? *found : GroupHandle{};
}

Result<Outcome> ScriptCalls::issue(const ScriptArgument& arguments, Command command, std::size_t men) const
{
    // Instructions.
    constexpr std::int64_t costOfACommand = 500;
    constexpr std::int64_t costOfAMan = 10;
    if (arguments.problem()) {
        return *arguments.problem();
    }
    const auto paid = sandbox.charge(costOfACommand + costOfAMan * static_cast<std::int64_t>(men));
    return paid ? give(std::move(command)) : paid.error();
}

} // namespace echelon
