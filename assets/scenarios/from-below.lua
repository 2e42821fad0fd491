-- The garrison answers the digging with two sorties, which leave next to nobody at home.
local relief_at = 1140
local sortie_after = 100 -- Seconds from the taking of the quarry.
local fewest_to_go_on = 40
local sortie, household = units { group = "Sortie" }, units { group = "Household" }

spawn { type = "spearman", team = 1, count = 40, leader_rank = 3, at = { -146, -52 }, facing = 180, formation = "line" }

objective("keep", "Destroy the keep before it is relieved", { area = "The keep", seconds = relief_at })
objective("quarry", "Take the quarry", { area = "The quarry" })
on("joined", function(friend) grant("Guard", friend) end)

local function sally(men)
  for _, army in ipairs(armies(men)) do
    order(army, "attack-move", "below the quarry")
    order(army, "assault", "The quarry", { queue = true })
  end
end

local function hurry_home(men)
  for _, army in ipairs(armies(men)) do order(army, "defend", "The keep") end
end

when(function() return count { team = 0, area = "The quarry" } > 0 and count { team = 1, area = "The quarry", steady = true } == 0 end, function()
  complete("quarry")
  objective("mouth", "Set the miners to work at the rock face", { area = "Tunnel from here" })
  objective("tunnel", "Tunnel east to the cistern", { area = "The cistern" })
  say("The quarry is ours. Select the miners, press Y, and drag from the ring to the cistern.", "Tunnel from here")
  after(sortie_after, function()
    say("The gate is open. They are coming round to the quarry!", "The quarry")
    sally(sortie)
  end)
  when(function() return count { team = 0, area = "under the wall" } > 0 end, function()
    say("They have heard us under the wall. The castellan himself is coming out, to stop the tunnel's mouth.", "The quarry")
    sally(household)
  end)
  after(sortie_after + 160, function()
    say("Riders from the coast, making for the quarry.", "The quarry")
    order(spawn { type = "cavalry", team = 1, count = 30, leader_rank = 4, at = { -130, -150 }, facing = 180 }, "assault", "The quarry")
  end)
  when(function() return block(-120, 4, -60) == "air" end, function() complete("mouth") end)
  when(function() return count { team = 0, area = "in the cistern" } > 0 end, function()
    complete("mouth")
    complete("tunnel")
    say("We are through, and the stairs are empty. Send the stormers at the keep.", "The keep")
    after(200, function()
      say("The garrison has seen its mistake, and is hurrying back to the gate.", "The keep")
      hurry_home(sortie)
      hurry_home(household)
    end)
  end)
end)

when(function() return count { team = 1, type = "keep" } == 0 end, function()
  complete("keep")
  win("Ravenscar has fallen, and its gate was never touched.")
end)
when(function() return count { team = 0 } < fewest_to_go_on end, function()
  fail("keep")
  lose("Too few are left to go on with the siege.")
end)
after(relief_at, function()
  fail("keep")
  lose("The relief has come, and the siege is lifted.")
end)
