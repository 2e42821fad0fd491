-- Turns all that a script holds into bytes and back: its tables, and its functions with the variables that
-- they share. The bytes may come from a stranger's save, so they hold no code. A function is only the number
-- of its place in the script, and its code is taken from the script as it has just been compiled from text.
local library = ...
local pack, unpack, sub = string.pack, string.unpack, string.sub

-- Lua can make a closure of an inner function only from a dump of it. So this cuts the dump of the whole
-- script into one for each function, in the layout of Lua 5.4's ldump.c.
local function dumps_in(chunk)
  local whole, header_size = string.dump(chunk), 31
  local at, dumps, source = header_size + 2, {}, nil
  local function byte()
    at = at + 1
    return string.byte(whole, at - 1)
  end
  local function size()
    local value, piece = 0, 0
    while piece < 128 do
      piece = byte()
      value = value << 7 | piece & 127
    end
    return value
  end
  local function skip(count) at = at + count end
  local function skip_text() skip(math.max(size() - 1, 0)) end
  local function each(read) for _ = 1, size() do read() end end
  local integer, float, short_text, long_text = 3, 19, 4, 20

  local function read_function()
    local first = at
    skip_text()
    source = source or sub(whole, first, at - 1) -- Only the outermost names it.
    local body = at
    size(); size(); skip(3) -- Its lines and parameters,
    skip(4 * size()) -- code,
    each(function() -- constants,
      local tag = byte()
      if tag == integer or tag == float then skip(8) elseif tag == short_text or tag == long_text then skip_text() end
    end)
    local variables = size()
    skip(3 * variables) -- shared variables,
    each(read_function)
    skip(size()) -- and what its messages need.
    each(function() size(); size() end)
    each(function() skip_text(); size(); size() end)
    each(skip_text)
    dumps[#dumps + 1] = sub(whole, 1, header_size) .. string.char(variables) .. source .. sub(whole, body, at - 1)
  end
  read_function()
  return dumps
end

local function inverse(map)
  local inverted = {}
  for key, value in pairs(map) do inverted[value] = key end
  return inverted
end

-- `given` has every table and function that the script did not make, by name.
return function(chunk, given)
  local dumps, names = dumps_in(chunk), inverse(given)
  local numbers_by_dump = inverse(dumps)
  local numbers = setmetatable({}, { __mode = "k" })
  local memory = {}

  function memory.pack(root)
    local pieces, seen, seen_count, variables, variable_count = {}, {}, 0, {}, 0
    local function put(...) pieces[#pieces + 1] = pack(...) end
    local write

    local function write_function(value)
      numbers[value] = numbers[value] or debug.getinfo(value, "S").source == "=script" and numbers_by_dump[string.dump(value)]
      put("<c1I2", "f", numbers[value] or error("it keeps an iterator in a variable, which a save cannot hold", 0))
      for index = 1, debug.getinfo(value, "u").nups do
        local variable = debug.upvalueid(value, index)
        put("<I3", variables[variable] or 0)
        if not variables[variable] then
          variable_count = variable_count + 1
          variables[variable] = variable_count
          write((select(2, debug.getupvalue(value, index))))
        end
      end
    end

    function write(value)
      local kind = math.type(value) or type(value)
      if kind == "integer" then
        if value >= -0x800000 and value < 0x800000 then put("<c1i3", "i", value) else put("<c1i8", "I", value) end
      elseif kind == "float" then put("<c1d", "d", value)
      elseif kind == "nil" or kind == "boolean" then put("c1", value == nil and "-" or value and "y" or "n")
      elseif seen[value] then put("<c1I3", "r", seen[value])
      elseif names[value] then put("<c1s1", "g", names[value])
      else
        seen_count = seen_count + 1
        seen[value] = seen_count
        if kind == "string" then put("<c1s4", "s", value)
        elseif kind == "function" then write_function(value)
        else
          local keys = library.sorted_keys(value)
          put("<c1I3", "t", #keys)
          for _, key in ipairs(keys) do
            write(key)
            write(rawget(value, key))
          end
          write(debug.getmetatable(value))
        end
      end
    end

    write(root)
    return table.concat(pieces)
  end

  function memory.unpack(bytes)
    local at, seen, variables, metatables = 1, {}, {}, {}
    local function take(format)
      local value
      value, at = unpack(format, bytes, at)
      return value
    end
    local function keep(value)
      seen[#seen + 1] = value
      return value
    end
    local read
    local readers = {
      i = function() return take("<i3") end,
      I = function() return take("<i8") end,
      d = function() return take("<d") end,
      y = function() return true end,
      n = function() return false end,
      ["-"] = function() return nil end,
      r = function() return (assert(seen[take("<I3")])) end,
      g = function() return (assert(given[take("<s1")])) end,
      s = function() return keep(take("<s4")) end,
      t = function()
        local made = keep({})
        for _ = 1, take("<I3") do
          local key = read()
          made[key] = read()
        end
        metatables[made] = read()
        return made
      end,
      f = function()
        local made = keep(load(dumps[take("<I2")], "=script", "b"))
        for index = 1, debug.getinfo(made, "u").nups do
          local shared = take("<I3")
          if shared > 0 then
            debug.upvaluejoin(made, index, table.unpack(variables[shared]))
          else
            variables[#variables + 1] = { made, index }
            debug.setupvalue(made, index, (read()))
          end
        end
        return made
      end,
    }
    function read() return readers[take("c1")]() end

    local root = read()
    for target, metatable in pairs(metatables) do library.give_metamethods(target, metatable, rawget(metatable, 1)) end
    return root
  end

  return memory
end
