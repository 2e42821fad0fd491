// Copying values into and out of Lua. Neither raises a Lua error, which would jump over destructors.
#pragma once

#include "echelon/script/sandbox.hpp"

#include <nlohmann/json.hpp>

extern "C" {
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
}

namespace echelon {

/// A table with a first element, or with nothing, is a list. `cost` rises with the work.
Result<ScriptValue> readValue(lua_State* lua, int index, std::int64_t& cost, int depth = 0);
/// Lua must be free to allocate meanwhile.
void pushValue(lua_State* lua, const ScriptValue& value);

} // namespace echelon
