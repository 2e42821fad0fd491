#include "values.hpp"

namespace echelon {
namespace {

constexpr int slotsForALevel = 4; ///< Of Lua's stack.

std::string textAt(lua_State* lua, int index)
{
    std::size_t size = 0;
    const char* letters = lua_tolstring(lua, index, &size);
    return {letters, size};
}

Result<ScriptValue> readTable(lua_State* lua, int index, std::int64_t& cost, int depth)
{
    ScriptValue list = ScriptValue::array();
    ScriptValue fields = ScriptValue::object();
    for (lua_Integer i = 1; lua_rawgeti(lua, index, i) != LUA_TNIL; ++i) {
        auto element = readValue(lua, lua_gettop(lua), cost, depth);
        if (!element) {
            return element;
        }
        list.push_back(std::move(*element));
        lua_pop(lua, 1);
    }
    // The nil that ended the list begins the walk.
    for (; lua_next(lua, index) != 0; lua_pop(lua, 1), ++cost) {
        if (lua_type(lua, -2) == LUA_TSTRING) {
            auto value = readValue(lua, lua_gettop(lua), cost, depth);
            if (!value) {
                return value;
            }
            cost += static_cast<std::int64_t>(lua_rawlen(lua, -2));
            fields[textAt(lua, -2)] = std::move(*value);
        }
    }
    if (!list.empty() && !fields.empty()) {
        return failure("a table is either a list or has names, and this one has both");
    }
    return fields.empty() ? std::move(list) : std::move(fields);
}

} // namespace

Result<ScriptValue> readValue(lua_State* lua, int index, std::int64_t& cost, int depth)
{
    constexpr int deepest = 6;
    constexpr int costOfAValue = 4;
    constexpr std::size_t bytesForAnInstruction = 8;
    cost += costOfAValue;
    if (cost > Sandbox::mostInstructions || depth > deepest || lua_checkstack(lua, slotsForALevel) == 0) {
        return failure("an argument is too large, or holds itself");
    }
    switch (lua_type(lua, index)) {
    case LUA_TNIL:
        return ScriptValue();
    case LUA_TBOOLEAN:
        return ScriptValue(lua_toboolean(lua, index) != 0);
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) != 0 ? ScriptValue(lua_tointeger(lua, index))
                                              : ScriptValue(lua_tonumber(lua, index));
    case LUA_TSTRING:
        cost += static_cast<std::int64_t>(lua_rawlen(lua, index) / bytesForAnInstruction);
        return ScriptValue(textAt(lua, index));
    case LUA_TTABLE:
        return readTable(lua, index, cost, depth + 1);
    default:
        return failure("a {} cannot be given to the game", luaL_typename(lua, index));
    }
}

void pushValue(lua_State* lua, const ScriptValue& value)
{
    lua_checkstack(lua, slotsForALevel);
    if (value.is_boolean()) {
        lua_pushboolean(lua, value.get<bool>() ? 1 : 0);
    } else if (value.is_number_integer()) {
        lua_pushinteger(lua, value.get<lua_Integer>());
    } else if (value.is_number()) {
        lua_pushnumber(lua, value.get<lua_Number>());
    } else if (value.is_string()) {
        const auto& text = value.get_ref<const std::string&>();
        lua_pushlstring(lua, text.data(), text.size());
    } else if (value.is_array()) {
        lua_createtable(lua, static_cast<int>(value.size()), 0);
        for (lua_Integer i = 0; const ScriptValue& element : value) {
            pushValue(lua, element);
            lua_rawseti(lua, -2, ++i);
        }
    } else if (value.is_object()) {
        lua_createtable(lua, 0, static_cast<int>(value.size()));
        for (auto field = value.begin(); field != value.end(); ++field) {
            pushValue(lua, field.value());
            lua_setfield(lua, -2, field.key().c_str());
        }
    } else {
        lua_pushnil(lua);
    }
}

} // namespace echelon
