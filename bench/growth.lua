--- Times work that could grow faster than its size, at one size and at four times that.
--- An argument picks the cases whose names contain it.
local clock, pond, ricochet = require "bench.clock", require "bench.pond", require "ricochet"
local V, Arena, random = ricochet.Vector3, ricochet.Arena, pond.random

local function ignore() end

---@param count integer
---@param size number
---@param radius number
---@return Arena
local function crowd(count, size, radius)
  local arena = Arena.New()
  for _ = 1, count do
    arena:AddTarget { position = V(random(size), 0, random(size)), radius = radius }
  end
  return arena
end

---@param count integer
---@return Arena, integer[]
local function tiles(count)
  local arena, ids, side = Arena.New(), {}, math.ceil(math.sqrt(count))
  for i = 1, count do
    ids[i] = arena:AddTarget { position = V(i % side, 0, math.floor(i / side)), size = V.one, solid = true }
  end
  arena:Fire(arena:Define {}, V(-9, 0, 0), V.zero)
  arena:Step(pond.dt)
  return arena, ids
end

---@param count integer
---@return Arena
local function flock(count)
  local arena = Arena.New { min = V(-96, 0, -54), max = V(96, 0, 54) }
  local kind = arena:Define {}
  for _ = 1, count do
    local x, z, vx, vz = pond.shot()
    arena:Fire(kind, V(x, 0, z), V(vx, 0, vz))
  end
  arena:Step(pond.dt)
  return arena
end

---@param arena Arena
---@param dt number
---@return function
local function hundredSteps(arena, dt)
  return function()
    for _ = 1, 100 do
      arena:Step(dt)
    end
  end
end

--- Each is a name, a size, and a function that sets up and returns the work.
---@type { [1]: string, [2]: integer, [3]: fun(size: integer): function }[]
local CASES = {
  {
    "ten wide drills through this many targets",
    4000,
    function(count)
      local arena = crowd(count, 50, 0.5)
      local kind = arena:Define { radius = 80, pierce = math.huge, onHit = ignore }
      for i = 1, 10 do
        arena:Fire(kind, V(-200, 0, i), V(400, 0, 0))
      end
      return function() arena:Step(1) end
    end,
  },
  {
    "one whose onHit sets its velocity",
    10000,
    function(count)
      local arena = crowd(count, 50, 0.5)
      local function swerve(hit) arena:SetVelocity(hit.bullet, V(400, 0, random(1))) end
      arena:Fire(arena:Define { radius = 80, pierce = math.huge, onHit = swerve }, V(-200, 0, 0), V(400, 0, 0))
      return function() arena:Step(1) end
    end,
  },
  {
    "as many shots into overlapping fish, caught",
    1000,
    function(count)
      local arena = crowd(count, 0.5, 3)
      local kind = arena:Define { onHit = function(hit) arena:RemoveTarget(hit.target) end }
      for _ = 1, count do
        arena:Fire(kind, V(-10 + random(2), 0, random(1)), V(60, 0, 0))
      end
      return function() arena:Step(1) end
    end,
  },
  {
    "a hundred steps of this many bullets",
    100000,
    function(count)
      local arena = flock(count)
      return hundredSteps(arena, pond.dt)
    end,
  },
  {
    "a hundred of Step(0)",
    100000,
    function(count)
      local arena = flock(count)
      return hundredSteps(arena, 0)
    end,
  },
  {
    "a hundred steps, all at rest",
    100000,
    function(count)
      local arena = Arena.New { min = V(-96, 0, -54), max = V(96, 9, 54) }
      local kind = arena:Define { gravity = V(0, -10, 0), bounciness = 0 }
      for _ = 1, count do
        arena:Fire(kind, V(random(90), 1, random(50)), V.zero)
      end
      arena:Step(2)
      return hundredSteps(arena, pond.dt)
    end,
  },
  {
    "removing every tile, a step after each",
    4000,
    function(count)
      local arena, ids = tiles(count)
      return function()
        for _, id in ipairs(ids) do
          arena:RemoveTarget(id)
          arena:Step(pond.dt)
        end
      end
    end,
  },
  {
    "saving this many bullets",
    250000,
    function(count)
      local arena = flock(count)
      return function() arena:Save() end
    end,
  },
  {
    "loading them",
    250000,
    function(count)
      local arena = flock(count)
      local saved = arena:Save()
      return function() arena:Load(saved) end
    end,
  },
}

---@param setUp fun(size: integer): function
---@param size integer
---@return number seconds
local function bestOf(setUp, size)
  return math.min(clock.seconds(setUp(size)), clock.seconds(setUp(size)), clock.seconds(setUp(size)))
end

print(("\n%-44s %8s %8s %16s"):format("ms", "size", "", "4 times the size"))
for _, case in ipairs(CASES) do
  if case[1]:find(arg[1] or "") then
    local small, large = bestOf(case[3], case[2]), bestOf(case[3], 4 * case[2])
    print(("%-44s %8d %8.2f %15.1fx"):format(case[1], case[2], small * 1000, large / small))
  end
end

---@type { [1]: string, [2]: fun(arena: Arena, id: integer) }[]
local CHANGES = {
  {
    "adding and removing a solid, and two steps",
    function(arena, id)
      local added = arena:AddTarget { position = arena:Position(id), size = V.one, solid = true }
      arena:Step(pond.dt)
      arena:RemoveTarget(added)
    end,
  },
  { "moving a solid, and a step", function(arena, id) arena:MoveTarget(id, arena:Position(id) + V(0.01, 0, 0)) end },
}

print(("\n%-44s %8s %8s"):format("ns among this many solids", "1,000", "1,000,000"))
for _, change in ipairs(CHANGES) do
  local times = {}
  for i, count in ipairs(change[1]:find(arg[1] or "") and { 1000, 1000000 } or {}) do
    local arena, ids = tiles(count)
    times[i] = clock.perFrame(function(frame)
      change[2](arena, ids[frame * 7919 % count + 1])
      arena:Step(pond.dt)
    end)
  end
  if times[1] then print(("%-44s %8.0f %8.0f"):format(change[1], times[1], times[2])) end
end
