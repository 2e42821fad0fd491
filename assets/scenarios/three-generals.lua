-- Three armies come one after another. Each is beaten when under half of it still stands, and then leaves.
local hill_by, east_comes, west_comes, nightfall = 420, 330, 600, 1140 -- Seconds.
local most_in_a_town = 300

-- Companies of a hundred, in rows. Each enemy army is a team of its own colour.
local function raise(team, name, at, facing, companies)
  local turn = math.rad(facing)
  local ahead, right = { math.sin(turn), -math.cos(turn) }, { math.cos(turn), math.sin(turn) }
  local row = 0
  for _, type in ipairs { "spearman", "archer", "cavalry" } do
    local in_a_row = type == "cavalry" and 8 or 11
    for number = 0, companies[type] - 1 do
      local across, back = (number % in_a_row - (in_a_row - 1) / 2) * 165 / in_a_row, (row + number // in_a_row) * 17
      spawn { type = type, team = team, count = 100, leader_rank = 4, facing = facing,
              at = { at[1] + right[1] * across - ahead[1] * back, at[2] + right[2] * across - ahead[2] * back } }
    end
    row = row + (companies[type] + in_a_row - 1) // in_a_row
  end
  local middle = { x = at[1] - ahead[1] * row * 8, z = at[2] - ahead[2] * row * 8, radius = 118 }
  return organise({ team = team, area = middle }, name)
end

raise(0, "West Army", { -215, 200 }, 0, { spearman = 44, archer = 16, cavalry = 6 })
raise(0, "Main Army", { 0, 140 }, 0, { spearman = 44, archer = 16, cavalry = 8 })
raise(0, "East Army", { 215, 200 }, 0, { spearman = 44, archer = 16, cavalry = 6 })
on("joined", function(friend) grant(friend % 2 == 0 and "East Army" or "West Army", friend) end)

local to_beat = 3
local function oppose(team, key, name, at, facing, companies, mission, goal)
  order(raise(team, name, at, facing, companies), mission, goal, { facing = mission == "defend" and facing or nil })
  local mustered = count { team = team }
  local pressing = every(20, function()
    for _, army in ipairs(armies { team = team }) do
      if group(army).idle then order(army, mission, goal) end
    end
  end)
  when(function() return count { team = team, steady = true } < mustered / 2 end, function()
    cancel(pressing)
    complete(key)
    say(name .. " is beaten, and is leaving the field.", goal)
    for _, army in ipairs(armies { team = team }) do order(army, "move", { at[1] * 1.2, at[2] * 1.8 }) end
    after(40, kill, { team = team })
    to_beat = to_beat - 1
    if to_beat == 0 then win("Three armies beaten in a day, and no two of them ever met.") end
  end)
end

objective("hill", "Beat their vanguard on Beacon Hill", { area = "Beacon Hill", seconds = hill_by })
objective("east", "Be ready at Eastgate", { area = "Eastgate", seconds = east_comes })
objective("west", "Be ready at Westgate", { area = "Westgate", seconds = west_comes })
oppose(1, "hill", "The vanguard", { 0, -240 }, 180, { spearman = 55, archer = 20, cavalry = 5 }, "defend", "Beacon Hill")

after(east_comes, function()
  objective("east", "Beat the army that comes for Eastgate", { area = "Eastgate" })
  say("Their second army is in the east.", { 440, -80 })
  oppose(2, "east", "The second army", { 440, -80 }, 230, { spearman = 60, archer = 20, cavalry = 8 }, "assault", "Eastgate")
end)
after(west_comes, function()
  objective("west", "Beat the army that comes for Westgate", { area = "Westgate" })
  say("Their third army is in the west.", { -440, -80 })
  oppose(3, "west", "The third army", { -440, -80 }, 130, { spearman = 60, archer = 20, cavalry = 8 }, "assault", "Westgate")
end)

after(hill_by, function()
  if count { team = 1, area = "Beacon Hill", steady = true } > most_in_a_town then
    fail("hill")
    lose("The beacon is lit, and every army in the north is marching to it.")
  end
end)
for team, town in pairs { [2] = "Eastgate", [3] = "Westgate" } do
  when(function() return count { team = team, area = town, steady = true } > most_in_a_town + count { team = 0, area = town } end, function()
    fail(team == 2 and "east" or "west")
    lose(town .. " has fallen, and the army is cut off.")
  end)
end
after(nightfall, lose, "Night has fallen, and the enemy still holds the field.")
