// What a script may ask of the match and do to it. docs/scripts.md lists the calls.
#pragma once

#include "script_argument.hpp"

#include "echelon/game/scenario.hpp"
#include "echelon/game/script_source.hpp"

namespace echelon {

struct ScriptCalls {
    using Give = std::function<Result<Outcome>(Command)>;

    static std::vector<std::string_view> names();
    Result<ScriptValue> answer(std::string_view name, const ScriptValue& arguments);

    /// Those that a table such as `{ team = 0, area = "ford" }` or a list of ids describes.
    std::vector<UnitHandle> unitsOf(const ScriptArgument& who) const;
    /// The name of one, or a table with `x`, `z` and `radius`.
    Area areaOf(const ScriptArgument& area) const;
    /// An area's name, `{ X, Z }`, or any table with `x` and `z`.
    Vec2 placeOf(const ScriptArgument& place) const;
    /// From its id or its name. None if it has ended.
    GroupHandle findGroup(const ScriptArgument& group) const;
    /// Unless an argument was wrong. `men` is how many it concerns, which it is charged for.
    Result<Outcome> issue(const ScriptArgument& arguments, Command command, std::size_t men = 0) const;

    const SimState& state;
    std::span<const Area> areas;
    const Give& give;
    Sandbox& sandbox;
};

struct ScriptCall {
    std::string_view name;
    Result<ScriptValue> (*answer)(const ScriptCalls& calls, const ScriptArgument& in);
};

std::span<const ScriptCall> scriptQueries();
std::span<const ScriptCall> scriptActions();

inline ScriptValue positionOf(Vec3 point)
{
    return {{"x", point.x.toDouble()}, {"y", point.y.toDouble()}, {"z", point.z.toDouble()}};
}

} // namespace echelon
