-- Five stages, each of which sets the next. A hunt follows the company, slowly enough to be outwalked.
local captain = group("Company").leader
local fewest_home = 30
local hunt_begins, clearing, bridging = 360, 75, 240 -- Seconds.
local fall = { { 188, 3, -42 }, { 192, 6, -36 } } -- In the mine.
local told_at = -math.huge

on("joined", function(friend) grant("Bows", friend) end)

-- Nobody marches unless the captain is on his feet.
every(1, function()
  local leader = unit(captain)
  if not leader then return lose("The captain has fallen, and the company has scattered into the woods.") end
  if count { team = 0 } < fewest_home then return lose("Too few are left to be called a company.") end
  for _, id in ipairs(leader.on_foot and {} or groups { team = 0 }) do
    if not group(id).idle and order(id, "stop") and time() > told_at + 10 then
      told_at = time()
      say("They will follow nobody but their captain. Select the company, and press V.")
    end
  end
end)

local function chase(hunters)
  return every(15, function()
    for _, army in ipairs(unit(captain) and armies(hunters) or {}) do order(army, "attack-move", unit(captain)) end
  end)
end

local hunt
local function begin_hunt()
  if hunt then return end
  local hunters = spawn { type = "spearman", team = 1, count = 150, leader_rank = 5, at = "the ruin", facing = 90, formation = "column" }
  hunt = chase(units { group = hunters })
  say("Horns, behind us. They have found our camp: keep moving.", "the ruin")
end
after(hunt_begins, begin_hunt)

local function is_at(place) return function() return count { team = 0, area = place } > 0 end end

local function go_home()
  complete("ferry")
  fill({ -182, 2, 154 }, { -178, 2, 186 }, "planks")
  objective("home", "Bring thirty men home", { area = "Home" })
  say("The bridge is down. Over, all of you!", "Home")
  when(function() return is_at("Home")() and count { team = 0, area = "our bank" } >= fewest_home end, function()
    complete("home")
    win(string.format("The sentries did not believe it at first. You have brought %d men home.", count { team = 0 }))
  end)
end

local function hold_the_ferry()
  complete("river")
  objective("ferry", "Hold the bank until our sappers have bridged it", { area = "The ferry", seconds = bridging })
  say("Our own sappers are on the far bank. They need four minutes, and the enemy has seen them too.")
  local road = { -80, 84 }
  local function attack(type, men)
    local sent = units { group = spawn { type = type, count = men, team = 1, at = road, facing = 230 } }
    for _, army in ipairs(armies(sent)) do order(army, "attack-move", "The ferry") end
    return sent
  end
  -- Each of the first three tries the bank, and goes back.
  for _, probe in ipairs { { 45, "spearman", 30 }, { 110, "cavalry", 12 }, { 155, "spearman", 30 } } do
    after(probe[1], function()
      local sent = attack(probe[2], probe[3])
      say("They are coming, from the north-east.")
      after(70, function()
        for _, army in ipairs(armies(sent)) do order(army, "move", road) end
        after(30, kill, sent)
      end)
    end)
  end
  after(bridging + 30, function()
    attack("spearman", 140)
    say("Here comes their whole column. Run for the bridge!")
  end)
  after(bridging, go_home)
end

local function find_the_river()
  complete("mine")
  cancel(hunt)
  hunt = hunt or "called off"
  objective("river", "Reach the ferry. The woods will hide you from their patrol", { area = "The ferry" })
  say("Daylight. The river is a long way west.", "The ferry")
  when(is_at("The ferry"), hold_the_ferry)
  when(function() return count { team = 0, area = "north of the mine" } == 0 end, function()
    fill(fall[1], fall[2], "rubble")
    say("The last man has knocked out the props. Nobody will follow us that way.")
  end)
end

local function clear_the_fall()
  objective("mine", "Guard the miner while he clears the fall", { area = "The old mine", seconds = clearing })
  say("The roof has come down inside. Give him a minute, and watch behind you.")
  after(20, function()
    order(spawn { type = "cavalry", team = 1, count = 10, at = { 90, -150 }, facing = 130 }, "attack-move", "The old mine")
    say("Their outriders! Halt, and face them: braced spears stop a charge.")
  end)
  after(45, begin_hunt)
  after(clearing, function()
    fill(fall[1], fall[2], "air")
    objective("mine", "Go through the old mine", { area = "Daylight" })
    say("It is open. Follow the draught.")
    when(is_at("Daylight"), find_the_river)
  end)
end

fill(fall[1], fall[2], "rubble")
objective("farm", "Free the prisoners at the farm", { area = "The farm" })
when(function() return is_at("The farm")() and count { team = 1, area = "The farm", steady = true } == 0 end, function()
  complete("farm")
  spawn { type = "spearman", team = 0, count = 14, rank = 1, at = { 180, -178 }, group = "Prisoners", parent = unit(captain).group }
  objective("mine", "Find the old mine", { area = "The old mine" })
  say("Fourteen of ours, and one of them was a miner. He knows a way under the mountain.", "The old mine")
  when(is_at("The old mine"), clear_the_fall)
end)
