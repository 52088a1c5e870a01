-- Flies a billion bounces in cages of planes, of tiles that touch and of round posts, among solids
-- that stand, swim and spin. A bullet that got out of its cage would never come back, so none can
-- do so unseen. Arguments: the number of bounces, and the first seed.
local newRandom = require "spec.random"
local ricochet = require "ricochet"
local V, Q, Path, Arena = ricochet.Vector3, ricochet.Quaternion, ricochet.Path, ricochet.Arena

local BULLETS, BOUNCES_EACH = 100, 2000
local HALF_WIDTH, FARTHEST = 12, 40 -- of the inside of any cage, and beyond its outside
local wanted, firstSeed = tonumber(arg[1]) or 1e9, tonumber(arg[2]) or 1

local function inFloats(v) return V(string.unpack("fff", string.pack("fff", v:Get()))) end

-- Each adds walls or solids about the origin. `add` takes a solid in the frame of the cage.
local CAGES = {}

function CAGES.planes(level)
  local corners = { V.left, V.right, V.forward, V.back, V(1, 1, 1), V(-1, 1, -1) }
  if not level.isFlat then table.move({ V.up, V.down }, 1, 2, #corners + 1, corners) end
  for i, corner in ipairs(corners) do
    local normal = corner + V.Clone(level.random.vector(0.2))
    normal = V.Normalize(level.isFlat and V(normal.x, 0, normal.z) or normal)
    level.arena:AddWall("wall" .. i, normal * -HALF_WIDTH, normal)
  end
end

-- The tiles meet edge to edge, but for the cracks that 32-bit floats leave.
function CAGES.tiles(level, add)
  local side, layers = 2 * HALF_WIDTH / 3, level.isFlat and 0 or 2
  for x = -2, 2 do
    for y = -layers, layers do
      for z = -2, 2 do
        if math.max(math.abs(x), math.abs(y), math.abs(z)) == 2 then
          add { position = V(x, y, z) * side, size = V.one * side }
        end
      end
    end
  end
end

-- Each post touches the next. A ring closes only a flat level, so any other has a floor and a roof.
function CAGES.posts(level, add)
  local count = level.random.integer(12, 40)
  local spoke = V.right * (HALF_WIDTH + 5)
  local radius = V.Distance(spoke, Q.Euler(0, 360 / count, 0) * spoke) / 2
  for i = 1, count do
    local size = not level.isFlat and V(0, 3 * HALF_WIDTH, 0) or nil
    add { position = Q.Euler(0, 360 * i / count, 0) * spoke, radius = radius, size = size }
  end
  for way = -1, level.isFlat and -2 or 1, 2 do
    add { position = V(0, way * (HALF_WIDTH + 1), 0), size = V(4 * HALF_WIDTH, 2, 4 * HALF_WIDTH) }
  end
end

local function point(level, size)
  local v = V.Clone(level.random.vector(size))
  return level.isFlat and V(v.x, 0, v.z) or v
end

local function rotation(level)
  return Q.Euler(level.isFlat and V(0, level.random.number(0, 360), 0) or level.random.vector(180))
end

local function loopAbout(level, size, form)
  local points = { point(level, size), point(level, size), point(level, size) }
  points[4] = points[1]
  return Path[form or level.random.pick { "Through", "Line", "Bezier" }](points, level.random.number(3, 9))
end

local function addSolid(level, solid)
  solid.solid = true
  solid.id = level.arena:AddTarget(solid)
  table.insert(level.solids, solid)
end

local function addCage(level, name)
  local turn = level.random.pick { Q.identity, rotation(level) }
  local sway = level.moves and level.random.integer(1, 3) == 1 and loopAbout(level, 1) or nil
  CAGES[name](level, function(solid)
    solid.position, solid.rotation = inFloats(turn * solid.position), turn
    solid.path, solid.loop = sway, sway and true
    addSolid(level, solid)
  end)
end

-- One in each quarter, so that they seldom crush a bullet against each other.
local function addFurniture(level)
  local random = level.random
  for i = 1, 4 do
    local size = V.one * 1.6 + V.Clone(random.vector(1.4))
    local solid = random.pick {
      { radius = random.number(0.2, 2) },
      { size = size },
      { size = size, radius = 0.3 },
      { size = V(0, 0, 3), radius = 0.6 },
    }
    solid.position, solid.rotation = Q.Euler(0, 90 * i, 0) * V(4, 0, 4), rotation(level)
    if level.moves and i <= 2 then
      -- At a corner a nose would snap round, which is a jump and may rightly land on a bullet.
      solid.nose = i == 1 and V.forward or nil
      solid.path, solid.loop = loopAbout(level, 1, solid.nose and "Through"), true
    end
    addSolid(level, solid)
  end
  level.spinner = level.moves and level.solids[#level.solids] or nil
end

-- From a point to the nearest solid, and negative inside one. Only the poses come from the arena.
local function clearance(level, at)
  local least = math.huge
  for _, solid in ipairs(level.solids) do
    local p = Q.Inverse(level.arena:Rotation(solid.id)) * (at - level.arena:Position(solid.id))
    local beyond = V(math.abs(p.x), math.abs(p.y), math.abs(p.z)) - (solid.size or V.zero) / 2
    local inside = math.max(beyond.x, level.isFlat and -math.huge or beyond.y, beyond.z)
    least = math.min(least, (inside > 0 and V.Max(beyond, V.zero).magnitude or inside) - (solid.radius or 0))
  end
  return least
end

local function newLevel(seed)
  local level = { random = newRandom(seed), isFlat = seed % 2 == 0, moves = seed % 5 < 2, solids = {} }
  level.arena = Arena.New(level.isFlat and { min = V(-99, 0, -99), max = V(99, 0, 99) } or nil)
  for _, wall in ipairs(level.arena:Walls()) do
    level.arena:RemoveWall(wall.name)
  end
  addCage(level, ({ "planes", "tiles", "posts" })[seed % 3 + 1])
  addFurniture(level)
  return level
end

local totals = { bounces = 0, crushed = 0, rested = 0 }

local function fly(seed)
  local level = newLevel(seed)
  local arena, random = level.arena, level.random
  local function demand(truth, what) assert(truth, ("with seed %d, %s"):format(seed, what)) end
  local radius, falls = random.pick { 0, 0.3 }, seed % 7 < 2
  local kind = arena:Define {
    radius = radius,
    gravity = falls and point(level, 10) or nil,
    maxBounces = BOUNCES_EACH,
    onRest = function(rest)
      totals.rested = totals.rested + 1
      arena:Remove(rest.bullet)
    end,
    onEnd = function(ending)
      demand(ending.position.magnitude < FARTHEST, "a bullet ended outside the cage")
      demand(level.moves or ending.reason ~= "crushed", "still solids crushed a bullet")
      local speed = ending.velocity.magnitude
      demand(level.moves or falls or math.abs(speed / ending.data - 1) < 1e-9, "a bullet changed its speed")
      if ending.reason == "bounces" then totals.bounces = totals.bounces + BOUNCES_EACH end
      if ending.reason == "crushed" then totals.crushed = totals.crushed + 1 end
    end,
  }
  while arena:Count() < BULLETS do
    local from, velocity = point(level, 6), point(level, 1).normalized * random.number(100, 300)
    if clearance(level, from) > radius then arena:Fire(kind, from, velocity, velocity.magnitude) end
  end
  while arena:Count() > 0 do
    demand(arena:Time() < 1e5, "a bullet has stopped bouncing")
    if level.spinner then arena:MoveTarget(level.spinner.id, level.spinner.position, rotation(level)) end
    arena:Step(random.number(1, 20))
    local checked = 0
    for id, x, y, z in arena:Bullets() do
      demand(V(x, y, z).magnitude < FARTHEST, "a bullet got out of the cage")
      checked = checked + 1
      demand(checked > 8 or clearance(level, arena:Position(id)) > -1e-4, "a bullet is inside a solid")
    end
  end
end

local seed = firstSeed
while totals.bounces < wanted do
  fly(seed)
  seed = seed + 1
end
local summary = "%d bounces in %d levels: none lost, %d bullets crushed, %d came to rest"
print(summary:format(totals.bounces, seed - firstSeed, totals.crushed, totals.rested))
