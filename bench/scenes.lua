--- Builds the arena benchmarks' scenes.
local pond, ricochet = require "bench.pond", require "ricochet"
local V, Q = ricochet.Vector3, ricochet.Quaternion
local random = pond.random

---@class Scene
---@field name string?
---@field bullets integer
---@field fish integer?
---@field pack boolean?
---@field kind table? options for Define
---@field height number? half the pond's height; flat without
---@field scale number? of the pond's width and depth
---@field cluster number? the share of the pond's width that the fish keep to
---@field boxes boolean?
---@field whale boolean? one more target, a quarter as wide as the pond
---@field open boolean? no walls
---@field obstacles integer?
---@field homing boolean?
---@field churn number? the share of the bullets that are replaced each frame
---@field once integer? bullets that are fired and removed beforehand

---@param arena Arena
---@param scene Scene
---@return { id: integer, x: number, y: number, z: number }[]
local function stock(arena, scene)
  local school, spread = {}, (scene.scale or 1) * (scene.cluster or 1)
  for i, home in ipairs(pond.school(scene.fish or 0)) do
    local fish = { x = home.x * spread, y = random(scene.height or 0), z = home.z * spread }
    fish.id = arena:AddTarget(
      scene.boxes and { position = fish, size = V(4, 2, 1.5), rotation = Q.Euler(0, random(180), 0) }
        or { position = fish, radius = pond.fishRadius }
    )
    school[i] = fish
  end
  if scene.whale then arena:AddTarget { position = V.zero, radius = 24 } end
  for i = 1, scene.obstacles or 0 do
    arena:AddObstacle("Rock" .. i, V(random(95), 0, random(53)), V.one, Q.Euler(0, random(180), 0))
  end
  return school
end

--- Returns what one frame of the scene does.
---@param scene Scene
---@return fun(frame: integer)
return function(scene)
  local scale, height = scene.scale or 1, scene.height or 0
  local corner = V(pond.halfWidth * scale, height, pond.halfDepth * scale)
  local arena = ricochet.Arena.New(not scene.open and { min = -corner, max = corner } or nil)
  local school = stock(arena, scene)
  -- A pierce that never runs out, yet is finite, so that every hit is still found and counted.
  local options = { pierce = 1e9 }
  for name, value in pairs(scene.kind or {}) do
    options[name] = value
  end
  if scene.homing then -- a hit ends the lock, so the bullet takes another
    options.onHit = function(hit) arena:Lock(hit.bullet, school[(hit.target + hit.bullet) % #school + 1].id) end
  end
  local kind, position, velocity = arena:Define(options), V(), V()

  local function fire()
    local x, z, vx, vz = pond.shot()
    return arena:Fire(kind, position:Set(x * scale, random(height), z * scale), velocity:Set(vx, random(height), vz))
  end
  for _ = 1, scene.once or 0 do
    fire()
  end
  for id in arena:Bullets() do
    arena:Remove(id)
  end
  local ids, replaced = {}, math.floor(scene.bullets * (scene.churn or 0))
  for i = 1, scene.bullets do
    local id = fire()
    if scene.churn then ids[i] = id end
    if scene.homing then arena:Lock(id, school[i % #school + 1].id) end
  end

  return function(frame)
    for _ = 1, replaced do
      local victim = math.random(#ids)
      arena:Remove(ids[victim])
      ids[victim] = fire()
    end
    local sway = pond.sway(frame)
    for _, fish in ipairs(school) do
      arena:MoveTarget(fish.id, position:Set(fish.x + sway, fish.y, fish.z))
    end
    arena:Step(pond.dt)
    if scene.pack then arena:Pack() end
  end
end
