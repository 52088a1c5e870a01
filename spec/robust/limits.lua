-- Goes up to the limits that are too large for the quick specs, and one past. Run it under a cap.
local ricochet = require "ricochet"
local V = ricochet.Vector3

local function refused(limit, arena, method, ...)
  local before = collectgarbage "count"
  local ok, why = pcall(arena[method], arena, ...)
  assert(not ok and why:find(limit, 1, true), why)
  assert(collectgarbage "count" - before < 4, "the refusal took memory")
  print(why)
end

local arena, one = ricochet.Arena.New(), V.one
local kind, target = arena:Define {}, { position = V(), radius = 1 }
for _ = 1, 16777216 do
  arena:Fire(kind, one, one)
end
refused("16777216", arena, "Fire", kind, one, one)
arena:Remove(1)
arena:Fire(kind, one, one)
assert(arena:Count() == 16777216)

arena = ricochet.Arena.New()
collectgarbage()
for i = 1, 1048576 do
  target.position.x = i % 2 * i -- half of them in one spot
  arena:AddTarget(target)
end
refused("1048576", arena, "AddTarget", target)
for _ = 1, 65536 do
  kind = arena:Define {}
end
refused("65536", arena, "Define", {})
for i = 1, 4096 do
  arena:AddWall("Wall" .. i, one, one)
end
refused("4096", arena, "AddObstacle", "Rock", one, one)
refused("0 to 60", arena, "Step", 1e300)
refused("0 to 60", arena, "Predict", kind, one, one, 1e300)
refused("1e9", arena, "OverlapSphere", one * 1e300, 1)
