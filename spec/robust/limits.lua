-- Goes up to the limits that are too large for the quick specs, and one past. Run it under a cap.
local ricochet = require "ricochet"
local V, Path = ricochet.Vector3, ricochet.Path

local function refusedCall(limit, call, ...)
  local before = collectgarbage "count"
  local ok, why = pcall(call, ...)
  assert(not ok and why:find(limit, 1, true), why)
  assert(collectgarbage "count" - before < 4, "the refusal took memory")
  print(why)
end

local function refused(limit, arena, method, ...) refusedCall(limit, arena[method], arena, ...) end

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
for i = 1, 1048576 do
  target.position.z = i
  arena:AddObstacle("Rock" .. i, target.position, one)
end
refused("1048576", arena, "AddObstacle", "Rock", one, one)
for i = 1, 4096 do
  arena:AddWall("Wall" .. i, one * -9, one)
end
refused("4096", arena, "AddWall", "Wall", one, one)
assert(arena:RemoveWall "Rock1" and arena:RemoveWall "Wall1" and arena:RemoveTarget(1))
arena:AddObstacle("Rock", V(-5, 0, 0), one)
arena:AddWall("Wall", one * -9, one)
arena:AddTarget { position = V(5, 9, 0), radius = 1, solid = true }

-- An arena that is full of everything but bullets still plays, and goes through a save.
local copy = ricochet.Arena.New()
for _ = 1, 65536 do
  kind = arena:Define {}
  copy:Define {}
end
refused("65536", arena, "Define", {})
local ball = arena:Fire(kind, V(5, 5, 0), V(0, 4, 0))
copy:Load(arena:Save())
for _, each in ipairs { arena, copy } do
  each:Step(1)
  assert(each:Velocity(ball) == V(0, -4, 0))
end
assert(copy:Checksum() == arena:Checksum())

refused("0 to 60", arena, "Step", 1e300)
refused("61", arena, "StepTo", 62)
refused("-9", arena, "Fire", kind, one, one, nil, -9.5)
refused("0 to 60", arena, "Predict", kind, one, one, 1e300)
refused("1e9", arena, "OverlapSphere", one * 1e300, 1)

arena, copy = ricochet.Arena.New(), ricochet.Arena.New()
local points, parts = {}, {}
for i = 1, 65536 do
  points[i], parts[i % 64 + 1] = V(i, i % 2, i % 3), { position = V(i % 64, 0, 0), radius = 1 }
end
local longest = Path.Through(points, 1000)
local snake = { path = longest, parts = parts, nose = V.right }
arena:AddTarget(snake)
copy:Load(arena:Save())
assert(copy:Checksum() == arena:Checksum())
points[65537], parts[65] = one, parts[1]
refusedCall("65536", Path.Line, points, 1)
refusedCall("65536", Path.Join, { longest, Path.Line({ points[65536], one }, 1) })
refused("64", arena, "AddTarget", snake)
