-- The enemy acts only on what his men see. A feint holds his reserve at the ford; without one it goes for the bridge.
local deadline = 720 -- For taking the town.
local warning = 150 -- Seconds from its fall until his army comes.
local holding = 360 -- And until the battle is won.
local fewest_in_feint, fewest_in_bridgehead = 20, 100
local reserve = units { group = "Reserve" }
local pinned_until = 0

objective("feint", "Show a company at the ford, to hold their reserve", { area = "In sight of the ford" })
objective("cross", "Get a hundred men over the river")
objective("town", "Take Saltmere", { area = "Saltmere", seconds = deadline })
on("joined", function(friend)
  grant("Feint", friend)
  grant("Sappers", friend)
end)

local directing = every(4, function()
  local feint = { team = 0, area = "before the ford" }
  if count(feint) >= fewest_in_feint and sees(1, feint) then
    complete("feint")
    if time() >= pinned_until and flags()[1].holder ~= 0 then say("Their reserve is drawn up behind the ford, watching us.", "behind the bluff") end
    pinned_until = time() + 45
  end
  local intruder = sees(1, { team = 0, area = "north bank" })
  for _, army in ipairs(armies(reserve)) do
    if time() < pinned_until then
      if count { group = army, area = "behind the bluff" } == 0 and group(army).idle then order(army, "defend", "behind the bluff", { facing = 180 }) end
    elseif intruder and group(army).idle then
      order(army, "assault", unit(intruder))
    end
  end
end)

when(function() return count { team = 0, area = "north bank" } >= fewest_in_bridgehead end, function()
  complete("cross")
  say("We are over. Now the town, before they turn.", "Saltmere")
end)

local too_late = after(deadline, function()
  fail("town")
  lose("His main army has reached the river, and nobody will cross it this year.")
end)

local function counter_attack()
  local road = area("The north road")
  for place, force in ipairs { { "spearman", 160 }, { "archer", 40 }, { "cavalry", 20 } } do
    spawn { type = force[1], count = force[2], team = 1, leader_rank = 5, facing = 90, at = { road.x - 18 * (place - 1), road.z } }
  end
  local army = units { team = 1, area = { x = road.x, z = road.z, radius = 60 } }
  order(organise(army), "assault", "Saltmere")
  say("His army is on the north road.", road)
  every(10, function()
    for _, part in ipairs(armies(army)) do
      if group(part).idle then order(part, "assault", "Saltmere") end
    end
  end)
end

when(function() return flags()[1].holder == 0 end, function()
  cancel(too_late)
  complete("town")
  objective("hold", "Hold Saltmere", { area = "Saltmere", seconds = holding })
  say("Saltmere is ours. His army will come from the north-west: dig in, and bring the sappers up.", "The north road")
  after(warning, counter_attack)
  after(warning + 120, function()
    cancel(directing)
    say("The ford's reserve is marching on the town.", "behind the bluff")
    for _, army in ipairs(armies(reserve)) do order(army, "assault", "Saltmere") end
  end)
  when(function() return flags()[1].holder == 1 end, function()
    fail("hold")
    lose("He has taken Saltmere back, and the river is at your backs.")
  end)
  after(holding, function()
    complete("hold")
    win("He has drawn off. The river is yours, and the ford's garrison has asked for terms.")
  end)
end)

when(function() return count { team = 0 } < fewest_in_bridgehead / 2 end, function()
  lose("Too few are left to hold either bank.")
end)
