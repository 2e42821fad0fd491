local foe = spawn { type = "spearman", team = 1, count = 3, at = { 3, 0 }, rank = 1, leader_rank = 4, facing = 90, group = "Foe", formation = "line", stance = "aggressive" }
local rear = spawn { type = "archer", team = 0, count = 2, at = "ford", parent = "Van" }
local gate = spawn { type = "gate", team = 0, at = { -10, -10 } }
order(foe, "attack", units({ team = 0 })[1])
order("Van", "defend", "ford", { facing = 10, front = 8 })
order(rear, "move", { x = 1, z = 2 }, { queue = true })
stance(rear, "hold-fire")
formation("Van", "wedge")
give(0, { supply = 5, stone = -2 })
fill({ 14, 0, 14 }, { 15, 2, 15 }, "stone")
after(0.1, function()
  attach(rear, "Van")
  grant(rear, 0)
  organise({ team = 1 }, "Host")
  kill { area = "ford", steady = true }
end)
after(1, decide, 1, "Over")
