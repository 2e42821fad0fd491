-- What a script is run under: its timers and handlers, and the entries that the game calls.
-- docs/scripts.md describes it all for those who write scripts.
local library, new_memory = ...
local api = library.functions

local kept -- All that lasts from one tick to the next.
local memory
local tick, ticks_per_second, is_event = 0, nil, {}
local mistake -- The first in this tick.

local function expect(value, kind, call, what)
  if type(value) ~= kind then error(string.format("%s: %s must be a %s, and not %s", call, what, kind, tostring(value)), 0) end
end

-- A mistake ends only the function that has made it.
local function attempt(action, ...)
  local is_done, result = guarded(action, ...)
  if is_done then return result end
  mistake = mistake or result
end

local function ticks_in(seconds, call)
  expect(seconds, "number", call, "the time")
  if not (seconds >= 0 and seconds <= 86400) then error(call .. ": the time must be from 0 to 86400 seconds", 0) end
  return math.max(1, math.floor(seconds * ticks_per_second + 0.5))
end

-- One that repeats keeps its first tick, so that a script that only watches changes nothing in the match.
local function add_timer(call, delay, period, action, ...)
  expect(action, "function", call, "what is to be done")
  kept.last_timer = kept.last_timer + 1
  local timer = { id = kept.last_timer, first = tick + delay, period = period, action = action, arguments = table.pack(...) }
  table.insert(kept.timers, timer)
  return timer
end

function api.after(seconds, action, ...)
  return add_timer("after", ticks_in(seconds, "after"), nil, action, ...).id
end

function api.every(seconds, action, ...)
  local period = ticks_in(seconds, "every")
  return add_timer("every", period, period, action, ...).id
end

local function add_watch(call, action)
  local period = ticks_per_second // 2
  return add_timer(call, period - tick % period, period, action)
end

function api.when(condition, action)
  expect(condition, "function", "when", "the condition")
  local timer = add_watch("when", action)
  timer.condition = condition
  return timer.id
end

function api.on_enter(who, action)
  local is_there = call_game("count", who) > 0
  local timer = add_watch("on_enter", action)
  timer.who, timer.is_there = who, is_there
  return timer.id
end

function api.cancel(id)
  for _, timer in ipairs(kept.timers) do timer.is_over = timer.is_over or timer.id == id or nil end
end

function api.on(event, action)
  expect(action, "function", "on", "what is to be done")
  if not is_event[event] then call_game("refuse_event", event) end
  kept.handlers[event] = kept.handlers[event] or {}
  table.insert(kept.handlers[event], action)
end

function api.time() return tick / ticks_per_second end

function api.print(...)
  local words = table.pack(...)
  for i = 1, words.n do words[i] = tostring(words[i]) end
  call_game("log", table.concat(words, " "))
end

-- Knuth's 64-bit linear congruential generator, whose state is saved with the rest.
function api.math.random(low, high)
  kept.random = kept.random * 6364136223846793005 + 1442695040888963407
  local share = (kept.random >> 11) / 2 ^ 53
  if low == nil then return share end
  if high == nil then low, high = 1, low end
  if low > high then error("math.random: the interval is empty", 0) end
  return math.floor(low + share * (high - low + 1))
end

local function due_after(timer, now)
  if now < timer.first or not timer.period then return timer.first end
  return now + timer.period - (now - timer.first) % timer.period
end

local function fire(timer)
  if timer.who then
    local was_there = timer.is_there
    timer.is_there = call_game("count", timer.who) > 0
    if was_there or not timer.is_there then return end
  elseif timer.condition and not timer.condition() then
    return
  end
  timer.is_over = timer.is_over or timer.condition ~= nil or not timer.period or nil
  timer.action(table.unpack(timer.arguments, 1, timer.arguments.n))
end

-- What the game must wake it for.
local function report()
  local waiting, wakes_at = {}, math.maxinteger
  for _, timer in ipairs(kept.timers) do
    if not timer.is_over then
      waiting[#waiting + 1] = timer
      wakes_at = math.min(wakes_at, due_after(timer, tick))
    end
  end
  kept.timers = waiting
  local told = { wakes_at = wakes_at, listens = library.sorted_keys(kept.handlers), mistake = mistake }
  mistake = nil
  return told
end

-- What the script adds to such a table is its own, and is kept with all else that it holds.
local function overlay(beneath) return library.give_metamethods({}, { __index = beneath, __metatable = false }) end

local function compile(setting)
  tick, ticks_per_second = setting.tick, setting.ticks_per_second
  for _, event in ipairs(setting.events) do is_event[event] = true end
  for _, name in ipairs(setting.calls) do
    api[name] = function(...) return call_game(name, ...) end
  end
  local given, globals = { ["(api)"] = api }, overlay(api)
  for name, value in pairs(api) do
    given[name] = value
    globals[name] = type(value) == "table" and overlay(value) or nil
    for inner, member in pairs(type(value) == "table" and value or {}) do
      given[name .. "." .. inner] = type(member) == "function" and member or nil
    end
  end
  globals._G = globals
  local chunk, problem = load(setting.source, "=script", "t", globals)
  if not chunk then error(problem, 0) end
  memory = new_memory(chunk, given)
  return chunk, globals
end

local entries = {}

function entries.compile(setting)
  local chunk, globals = compile(setting)
  function entries.begin(seed)
    kept = { timers = {}, last_timer = 0, handlers = {}, random = seed, players = setting.players, string = globals.string }
    library.of_texts.__index = kept.string
    chunk()
    return report()
  end
end

function entries.resume(bytes)
  local is_whole, told = pcall(function()
    kept = memory.unpack(bytes)
    library.of_texts.__index = kept.string
    tick = tick - 1 -- What is due at this tick has yet to be done.
    return report()
  end)
  return is_whole and told or error("what the save holds of it is damaged", 0)
end

function entries.step(now)
  tick = now.tick
  local function handle(event, ...)
    local actions = kept.handlers[event] or {}
    for i = 1, #actions do attempt(actions[i], ...) end
  end
  while kept.players < now.players do
    kept.players = kept.players + 1
    handle("joined", kept.players - 1)
  end
  for _, event in ipairs(now.events) do handle(event.kind, event) end
  for i = 1, #kept.timers do
    local timer = kept.timers[i]
    if not timer.is_over and due_after(timer, tick - 1) <= tick then attempt(fire, timer) end
  end
  return report()
end

function entries.remember() return memory.pack(kept) end

return entries
