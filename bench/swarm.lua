--- Times whole frames of the fight of boss.lua, firing and Pack included, beside a hand-written loop.
local boss, clock, ricochet = require "bench.boss", require "bench.clock", require "ricochet"
local V, DT = ricochet.Vector3, 1 / 60

---@param count integer
---@return fun(frame: integer)
local function build(count)
  local arena = ricochet.Arena.New { min = V(-1200, -1200), max = V(1200, 1200) }
  local kinds, shots, muzzle, place, fired, hits = {}, {}, V(), V(boss.player(0)), 0, 0
  for i, kind in ipairs(boss.kinds) do
    kinds[i] = arena:Define {
      radius = boss.shotRadius,
      lifetime = boss.lifetime,
      angularVelocity = V(0, 0, kind.turn),
      acceleration = kind.acceleration,
      minSpeed = kind.minSpeed,
      maxSpeed = kind.maxSpeed,
      drag = kind.drag,
      onHit = function() hits = hits + 1 end,
    }
  end
  for i, shot in ipairs(boss.shots) do
    shots[i] = { kinds[shot.kind], V(shot.vx, shot.vy) }
  end
  local player = arena:AddTarget { position = place, radius = boss.playerRadius }
  return function(frame)
    for _ = 1, count * DT / boss.lifetime + 0.5 do
      fired = fired + 1
      local shot = shots[fired % #shots + 1]
      arena:Fire(shot[1], muzzle, shot[2])
    end
    arena:MoveTarget(player, place:Set(boss.player(frame)))
    arena:Step(DT)
    arena:Pack()
  end
end

print(("\n%-44s %8s %16s"):format("ns a bullet a frame", "Arena", "LuaJIT FFI"))
for _, count in ipairs { 3000, 30000, 150000 } do
  local ours = clock.perFrame(build(count), boss.lifetime / DT) / count
  local jit = clock.elsewhere("luajit bench/swarm_loop.lua", count) / count
  print(("%-44s %8.2f %8.2f %6.2fx"):format(count .. " curving bullets", ours, jit, jit / ours))
end
