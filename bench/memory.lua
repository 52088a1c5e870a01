--- Measures the memory of bullets and of a room, and the size and time of a room's save.
local clock, fishery, pond = require "bench.clock", require "bench.fishery", require "bench.pond"
local ricochet = require "ricochet"
local V, Arena = ricochet.Vector3, ricochet.Arena
local BOUNDS = { min = V(-96, 0, -54), max = V(96, 0, 54) }

---@param make fun(): Arena
---@return number bytes
local function weigh(make)
  collectgarbage()
  local before, kept = collectgarbage "count", make()
  collectgarbage()
  return kept and (collectgarbage "count" - before) * 1024
end

---@param arena Arena
---@param kind Kind
---@param count integer
local function fire(arena, kind, count)
  for _ = 1, count do
    local x, z, vx, vz = pond.shot()
    arena:Fire(kind, V(x, 0, z), V(vx, 0, vz))
  end
end

print "\nbytes"
for _, case in ipairs { { "a straight bullet", {} }, { "a curving bullet", { angularVelocity = V(0, 30, 0) } } } do
  local bytes = weigh(function()
    local arena = Arena.New(BOUNDS)
    fire(arena, arena:Define(case[2]), 1048576)
    arena:Step(pond.dt)
    return arena
  end)
  print(("%-44s %8.1f"):format(case[1], bytes / 1048576))
end

local paths = {}
for i = 1, 20 do
  local route, points = fishery.routes[i], {}
  for k = 1, 4 do
    points[k] = V(route.x[k], 0, route.z[k])
  end
  paths[i] = ricochet.Path.Bezier(points, route.seconds)
end

---@param fish integer
---@return Arena
local function room(fish)
  local arena = Arena.New(BOUNDS)
  for i = 1, fish do
    local path = paths[i % #paths + 1]
    arena:AddTarget { path = path, radius = 2, loop = true, start = -fishery.headStart(i) * path.duration, data = i }
  end
  fire(arena, arena:Define { pierce = math.huge, onHit = function() end }, 30)
  arena:Step(1)
  return arena
end

for _, fish in ipairs { 100, 200 } do
  local arena = room(fish)
  print(
    ("%-44s %8.0f"):format(("a room of %d fish and 30 bullets"):format(fish), weigh(function() return room(fish) end))
  )
  print(("%-44s %8.0f"):format("  its clone", weigh(function() return arena:Clone() end)))
  print(("%-44s %8.0f"):format("  its save", #arena:Save()))
end

local arena = room(100)
local saved, frame = arena:Save(), clock.perFrame(function() arena:Step(pond.dt) end)
print(("\n%-44s %8s %8s"):format("the room of 100 fish", "ns", "frames"))
for _, call in ipairs { "Save", "Load", "Clone", "Checksum" } do
  local time = clock.perFrame(function() arena[call](arena, call == "Load" and saved or nil) end)
  print(("%-44s %8.0f %8.1f"):format(call, time, time / frame))
end
