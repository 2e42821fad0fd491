-- Five waves make for the village. Each is one army on an assault, so its own general finds the way in.
local waves = {
  { at = 180, spearman = 90, archer = 24, sapper = 6, news = "Their vanguard is in sight." },
  { at = 310, spearman = 130, archer = 44, sapper = 12, news = "A second wave, with picks and props. Listen for digging." },
  { at = 440, spearman = 70, cavalry = 40, by = "The goat track", news = "Riders and foot are climbing the goat track!" },
  { at = 560, spearman = 190, archer = 56, sapper = 18, news = "The main body is coming down the road." },
  { at = 700, spearman = 240, archer = 66, sapper = 12, catapult = 2, news = "The last of them, and they have catapults." },
}
local relief_at = 900
local most_in_village = 15
local floor_of_pass, height_of_cliffs = 3, 10
local marching = {} -- For each wave that has come: its men, and whether it has given up.

objective("hold", "Keep them out of Underfell until the army comes", { area = "Underfell", seconds = relief_at })
objective("wall", "Close the narrows before their vanguard comes", { area = "The narrows", seconds = waves[1].at })
objective("track", "Cut the goat track, or they will go round", { area = "The goat track" })
on("joined", function(friend)
  grant("Levy", friend)
  grant("Pioneers", friend)
end)

local function send(wave)
  local from = wave.by and { x = 60, z = -100 } or area("north")
  local men = {}
  for place, type in ipairs { "spearman", "archer", "sapper", "cavalry", "catapult" } do
    if wave[type] then
      local company = spawn { type = type, team = 1, count = wave[type], leader_rank = 4, facing = 180,
                              at = { from.x + (place - 2) * 20, from.z } }
      for _, man in ipairs(units { group = company }) do table.insert(men, man) end
    end
  end
  local army = organise(men)
  if wave.by then order(army, "attack-move", wave.by) end
  order(army, "assault", "Underfell", { queue = wave.by ~= nil })
  table.insert(marching, { men = men })
  say(wave.news, wave.by or "The narrows")
end

for _, wave in ipairs(waves) do after(wave.at, send, wave) end

-- Whether a wall or a trench, straight or aslant, runs between these two sides.
local function is_barred(west, east)
  for x = west, east, 3 do
    local is_built_on = false
    for z = -20, 24 do
      local change = math.abs(ground { x, z } - floor_of_pass)
      is_built_on = is_built_on or (change > 1 and change < height_of_cliffs)
    end
    if not is_built_on then return false end
  end
  return true
end
local function is_walled() return is_barred(-9, 9) end
local watching = when(is_walled, function()
  complete("wall")
  say("The narrows are closed. Right click the walkway to line it with archers.")
end)
after(waves[1].at, function()
  cancel(watching)
  if not is_walled() then fail("wall") end
end)
local function is_track_cut() return is_barred(81, 84) or not can_walk(1, "north", "Underfell") end
when(is_track_cut, function() complete("track") end)
after(waves[1].at - 70, function()
  if not is_track_cut() then say("Their scouts are on the goat track. A trench across it would stop them.", "The goat track") end
end)

-- A wave that has lost half its men goes home, and one that has run out of orders tries again.
every(5, function()
  for _, wave in ipairs(marching) do
    local left = units(wave.men)
    wave.has_given_up = wave.has_given_up or #left < #wave.men / 2
    for _, army in ipairs(armies(left)) do
      if wave.has_given_up then
        order(army, "move", "north")
        kill { group = army, area = "north" }
      elseif group(army).idle then
        order(army, "assault", "Underfell")
      end
    end
  end
end)

when(function() return count { team = 1, area = "Underfell", steady = true } > most_in_village or count { team = 0 } == 0 end, function()
  fail("hold")
  lose("Underfell is burning, and the road to the south lies open.")
end)
after(relief_at, function()
  complete("hold")
  win("The king's army is at Underfell, and the pass is still yours.")
end)
