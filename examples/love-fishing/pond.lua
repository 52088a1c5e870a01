--- The rules: fish, weapons and the score. The arena is the window, in pixels, and flat in z.
local ricochet = require "ricochet"
local Vector3, Quaternion, Mathf = ricochet.Vector3, ricochet.Quaternion, ricochet.Mathf

local random = love.math.random

local WIDTH, HEIGHT, SHOT_SPEED, NET_RADIUS, SWARM_SIZE = 1280, 720, 700, 130, 100000
local SCHOOL_SIZE, OFF_SCREEN = 22, 90

local replace ---@type fun(fish: Fish)
local arena = ricochet.Arena.New {
  min = Vector3.zero,
  max = Vector3(WIDTH, HEIGHT),
  onArrive = function(arrival) replace(arrival.targetData) end,
}

local pond = {
  arena = arena,
  cannon = Vector3(WIDTH / 2, HEIGHT - 30),
  aim = Vector3(WIDTH / 2, 200),
  score = 0,
  caught = 0,
  stepSeconds = 0,
  school = {}, ---@type Fish[]
  splashes = {}, ---@type { position: Vector3, time: number, radius: number, points: integer? }[]
  bounces = {}, ---@type ArenaEvent[]
}

---@class Fish
---@field id integer
---@field place integer in the school
---@field size integer 1 to 3
---@field radius number
---@field health integer
---@field way integer 1 if it swims to the right, or -1
---@field hurtAt number

--- A wavy line from beyond one side of the window to beyond the other.
---@param way integer
---@param speed number
---@return Path
local function newRoute(way, speed)
  local points, depth, span = {}, random(130, HEIGHT - 200), WIDTH + 2 * OFF_SCREEN
  for i = 0, 6 do
    points[i + 1] = Vector3(WIDTH / 2 + way * span * (i / 6 - 0.5), depth + random(-70, 70))
  end
  return ricochet.Path.Through(points, span / speed)
end

--- From here on the arena moves and turns the fish, and calls onArrive when it has left.
---@param place integer
---@param progress number the share of its route that it has already swum
local function spawn(place, progress)
  local size, way = math.max(1, random(-2, 3)), random() < 0.5 and 1 or -1
  local fish = { place = place, size = size, radius = 8 + 11 * size, health = size, way = way, hurtAt = -1 }
  local route = newRoute(way, random(150, 240) / (1 + size))
  fish.id = arena:AddTarget {
    path = route,
    start = arena:Time() - progress * route.duration,
    nose = Vector3.right,
    size = Vector3(0.8 * fish.radius, 0),
    radius = 0.75 * fish.radius,
    data = fish,
  }
  pond.school[place] = fish
end

function replace(fish)
  -- With its target gone, any other bullet on its way to this fish flies on.
  arena:RemoveTarget(fish.id)
  spawn(fish.place, 0)
end

---@param fish Fish
local function strike(fish)
  fish.health, fish.hurtAt = fish.health - 1, arena:Time()
  if fish.health > 0 then return end
  local points = 10 * fish.size * fish.size
  pond.score, pond.caught = pond.score + points, pond.caught + 1
  table.insert(
    pond.splashes,
    { position = arena:Position(fish.id), time = arena:Time(), radius = 2 * fish.radius, points = points }
  )
  replace(fish)
end

---@param hit ArenaEvent
local function strikeTarget(hit) strike(hit.targetData) end

---@param bounce ArenaEvent
local function remember(bounce) table.insert(pond.bounces, bounce) end

local shard = arena:Define { radius = 4, maxBounces = 1, onBounce = remember, onHit = strikeTarget }

---@param bounce ArenaEvent
local function split(bounce)
  remember(bounce)
  arena:Remove(bounce.bullet)
  for degrees = -30, 30, 15 do
    arena:Fire(shard, bounce.position, Quaternion.Euler(0, 0, degrees) * bounce.velocity)
  end
end

---@param hit ArenaEvent
local function castNet(hit)
  table.insert(pond.splashes, { position = hit.position, time = hit.time, radius = NET_RADIUS })
  for _, id in ipairs(arena:OverlapSphere(hit.position, NET_RADIUS)) do
    strike(arena:Data(id))
  end
end

pond.weapons = {
  {
    name = "Bounce",
    color = { 1, 0.85, 0.3 },
    kind = arena:Define { radius = 6, maxBounces = 5, onBounce = remember, onHit = strikeTarget },
  },
  {
    name = "Split",
    color = { 1, 0.5, 0.3 },
    kind = arena:Define { radius = 9, onBounce = split, onHit = strikeTarget },
  },
  {
    name = "Lock-on",
    color = { 1, 0.45, 0.85 },
    locks = true,
    kind = arena:Define { radius = 6, turnRate = 400, lifetime = 4, onBounce = remember, onHit = strikeTarget },
  },
  {
    name = "Net",
    color = { 0.55, 1, 0.6 },
    kind = arena:Define { radius = 11, maxBounces = 2, onBounce = remember, onHit = castNet },
  },
}
pond.weapon = pond.weapons[1]

-- It hits no layer and has no handler, so no Lua runs for it.
local plankton = arena:Define { radius = 0.8, lifetime = 10, mask = 0 }
pond.looks = {
  { kind = shard, color = pond.weapons[2].color },
  { kind = plankton, color = { 0.05, 0.24, 0.27 } },
  unpack(pond.weapons),
}

---@return Vector3
function pond.muzzleVelocity()
  local way = (pond.aim - pond.cannon).normalized
  return (way == Vector3.zero and Vector3.down or way) * SHOT_SPEED
end

--- The fish that a shot would lock on to.
---@return integer?
function pond.quarry() return pond.weapon.locks and arena:OverlapSphere(pond.aim, 250)[1] or nil end

function pond.shoot() arena:Lock(arena:Fire(pond.weapon.kind, pond.cannon, pond.muzzleVelocity()), pond.quarry()) end

function pond.releaseSwarm()
  local velocity, count = Vector3(), math.max(0, SWARM_SIZE - arena:Count())
  for i = 1, count do
    local angle, speed = i * 2.39996, 60 + 300 * math.sqrt(i / count) -- a sunflower's spiral
    arena:Fire(plankton, pond.aim, velocity:Set(speed * math.cos(angle), speed * math.sin(angle)))
  end
end

---@param dt number
function pond.update(dt)
  local before = love.timer.getTime()
  arena:Step(dt)
  pond.stepSeconds = Mathf.Lerp(pond.stepSeconds, love.timer.getTime() - before, 0.1)
  for list, seconds in pairs { [pond.splashes] = 0.7, [pond.bounces] = 3 } do
    while list[1] and list[1].time < arena:Time() - seconds do
      table.remove(list, 1)
    end
  end
end

for place = 1, SCHOOL_SIZE do
  spawn(place, random())
end

return pond
