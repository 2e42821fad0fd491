-- The part of Lua's library that a script gets. Whatever could run for long inside one instruction, where no
-- limit can stop it, is left out or written again in Lua. Whatever differs from run to run is made to repeat.

local function pick(from, names)
  local picked = {}
  for name in names:gmatch("%S+") do picked[name] = from[name] end
  return picked
end

local library = pick(_G, "assert error ipairs pcall rawequal rawget rawlen rawset select tonumber tostring type")
library.math = pick(math, [[abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger modf
                            pi rad sin sqrt tan tointeger type ult]])
library.string = pick(string, "byte char format len lower reverse sub upper") -- A pattern can take for ever.
library.table = pick(table, "concat pack unpack")
library.utf8 = pick(utf8, "char codepoint len offset")

-- Lua's own runs a handler with the limits switched off.
function library.xpcall(action, handler, ...)
  local results = table.pack(pcall(action, ...))
  if results[1] then return table.unpack(results, 1, results.n) end
  return false, handler(results[2])
end

-- So it does a finaliser, and weak keys can hold up the collector for minutes. A table gets a copy of its
-- metatable that the script cannot reach, so that neither can be added later. The original is its first entry.
local metamethods = {}
for name in ([[index newindex call concat len eq lt le tostring name close metatable add sub mul div mod pow unm idiv
               band bor bxor shl shr bnot]]):gmatch("%S+") do
  table.insert(metamethods, "__" .. name)
end

local function give_metamethods(target, source, original)
  local copy = { original }
  for _, name in ipairs(metamethods) do copy[name] = rawget(source, name) end
  return debug.setmetatable(target, copy)
end

function library.setmetatable(target, metatable)
  if type(metatable) == "table" and (rawget(metatable, "__gc") ~= nil or rawget(metatable, "__mode") ~= nil) then
    error("a script cannot use __gc or __mode")
  end
  setmetatable(target, metatable) -- For its checks.
  return metatable and give_metamethods(target, metatable, metatable) or target
end

function library.getmetatable(target)
  local copy = debug.getmetatable(target)
  if copy and copy.__metatable == nil then return copy[1] end
  return getmetatable(target)
end

-- Keys come in order: numbers, texts, false and true, and then the rest.
local ranks = { number = 1, string = 2, boolean = 3 }
local function precedes(a, b)
  local kind, other = type(a), type(b)
  if kind ~= other then return (ranks[kind] or 4) < (ranks[other] or 4) end
  if kind == "boolean" then return b and not a end
  return ranks[kind] ~= nil and a < b
end

local function sorted_keys(source)
  local keys, count, is_sorted = {}, 0, true
  for key in next, source do
    is_sorted = is_sorted and (count == 0 or not precedes(key, keys[count]))
    count = count + 1
    keys[count] = key
  end
  if not is_sorted then table.sort(keys, precedes) end
  return keys
end

function library.pairs(source)
  if type(source) ~= "table" then error("pairs: it needs a table, and not a " .. type(source)) end
  local keys, at = sorted_keys(source), 0
  return function()
    repeat at = at + 1 until keys[at] == nil or rawget(source, keys[at]) ~= nil
    if keys[at] ~= nil then return keys[at], rawget(source, keys[at]) end
  end
end

function library.next(source, after)
  if after ~= nil and not ranks[type(after)] then error("next: use pairs for keys that are tables or functions") end
  local least
  for key in next, source do
    if (after == nil or precedes(after, key)) and (least == nil or precedes(key, least)) then least = key end
  end
  if least == nil then return nil end
  return least, rawget(source, least)
end

function library.string.rep(text, count, between)
  return string.rep(text, (text == "" and (between or "") == "") and 0 or count, between)
end

function library.table.move(source, first, last, to, target)
  target = target or source
  local backward = target == source and to > first
  for i = backward and last or first, backward and first or last, backward and -1 or 1 do
    target[to + i - first] = source[i]
  end
  return target
end
local move = library.table.move

function library.table.insert(list, ...)
  local size, at, value = #list, ...
  if select("#", ...) == 1 then at, value = size + 1, at end
  if at < 1 or at > size + 1 then error("table.insert: the position is out of bounds") end
  move(list, at, size, at + 1)[at] = value
end

function library.table.remove(list, at)
  local size = #list
  at = at or size
  if at ~= size and (at < 1 or at > size + 1) then error("table.remove: the position is out of bounds") end
  local value = list[at]
  move(list, at + 1, size, at)[math.max(at, size)] = nil
  return value
end

-- A merge sort, which keeps equals in their order. Lua's own chooses its pivots by the clock.
function library.table.sort(list, is_before)
  is_before = is_before or function(a, b) return a < b end
  local size, width = #list, 1
  while width < size do
    local before = move(list, 1, size, 1, {})
    for first = 1, size, 2 * width do
      local middle, last = math.min(first + width, size + 1), math.min(first + 2 * width - 1, size)
      local left, right = first, middle
      for at = first, last do
        if left < middle and (right > last or not is_before(before[right], before[left])) then
          list[at], left = before[left], left + 1
        else
          list[at], right = before[right], right + 1
        end
      end
    end
    width = 2 * width
  end
end

-- The methods of a text are the script's too, so the other files here call string's functions by their names.
local of_texts = getmetatable("")
of_texts.__index, of_texts.__metatable = library.string, false

return { functions = library, sorted_keys = sorted_keys, give_metamethods = give_metamethods, of_texts = of_texts }
