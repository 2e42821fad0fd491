local seen = setmetatable({ n = 0 }, { __index = function(_, key) return key end })
seen.self = seen
objective("a", ("Hold %d"):format(1), { area = { x = 0, z = 0, radius = 4 }, seconds = 9 })
local timer = every(0.1, function(step)
  seen.n = seen.n + step + math.random(3) / 2
  for key, value in pairs(group("Van") or {}) do seen[key] = value end
  seen[#seen + 1] = { unit(1), count { group = "Van" }, groups {}, armies {}, sees(1, { type = "spearman" }) }
  print(area("ford").x, flags()[1].holder, stores(0).stone, block(0, -1, 0), ground("ford"), can_walk(0, "ford", { 0, 0 }))
end, 1)
on("slain", function(event) say(event.type, event) end)
on_enter({ team = 0 }, function() pcall(error, table.concat({ "a", "b" }, ",")) end)
when(function() return time() > 0.7 end, function()
  cancel(timer)
  complete("a")
  win("Won")
end)
