-- A boss's patterns, which the arena flies by itself: a ring, a spiral, and shots that stop and aim again.
-- The player grazes a shot, and then drops a bomb. Draws the trails to the SVG file that the first argument names.
local ricochet, Sketch = require "ricochet", require "ricochet.sketch"
local Vector3, Quaternion, Path = ricochet.Vector3, ricochet.Quaternion, ricochet.Path

local SECONDS, BOMB_RADIUS = 3, 125
local RING_AT, MINES_AT, SPIRAL_AT = Vector3(140, 300), Vector3(430, 450), Vector3(690, 320)
local arena = ricochet.Arena.New()
local picture = Sketch.New { title = "Three seconds of a boss fight. The bomb has cleared the grey shots" }

-- The player is two targets on one path: a shot that enters the halo is a graze, and one that meets the ship a hit.
local dodge = Path.Through({ Vector3(760, 60), Vector3(560, 30), Vector3(480, 200), Vector3(170, 90) }, SECONDS)
local halo = arena:AddTarget { path = dodge, radius = 26, data = "player" }
local ship = arena:AddTarget { path = dodge, radius = 4 }
local grazes, hits = 0, 0

---@param hit ArenaEvent
---@return boolean stands
local function onHit(hit)
  if hit.target == halo then
    grazes = grazes + 1
    picture:Circle(assert(arena:Position(halo)), 26, { label = "graze", color = "green", dashed = true })
    picture:Point(hit.position, { color = "green" })
  else
    hits = hits + 1
  end
  return hit.target == ship
end

local ring = arena:Define { radius = 4, drag = 1, onHit = onHit }
local spiral = arena:Define { radius = 4, acceleration = 16, angularVelocity = Vector3(0, 0, -45), onHit = onHit }
local dart = arena:Define { radius = 4, acceleration = 300, maxSpeed = 260, onHit = onHit }
local mine = arena:Define {
  radius = 4,
  acceleration = -200,
  timer = 1.1,
  onHit = onHit,
  onTimer = function(event)
    arena:SetKind(event.bullet, dart)
    arena:SetVelocity(event.bullet, (assert(arena:Position(ship)) - event.position).normalized * 120)
    picture:Point(event.position, { color = event.data.color })
  end,
}

--- A shot's data is its trail.
---@param kind Kind
---@param from Vector3
---@param degrees number counter-clockwise from the right
---@param speed number
---@param color string
local function fire(kind, from, degrees, speed, color)
  arena:Fire(kind, from, Quaternion.Euler(0, 0, degrees) * Vector3(speed, 0), { from, color = color })
end

for degrees = 0, 345, 15 do
  fire(ring, RING_AT, degrees, 150, "cornflowerblue")
end
for degrees = 210, 330, 40 do
  fire(mine, MINES_AT, degrees, 200, "darkorange")
end
for tick = 1, 10 * SECONDS do
  if tick <= 20 then fire(spiral, SPIRAL_AT, 34 * tick, 30, "orchid") end
  arena:StepTo(tick / 10)
  for _, x, y, _, _, _, _, trail in arena:Bullets() do
    trail[#trail + 1] = Vector3(x, y)
  end
end

local player, flying = assert(arena:Position(ship)), arena:Count()
for _, id in ipairs(arena:OverlapBullets(player, BOMB_RADIUS)) do
  picture:Path(arena:Data(id), { color = "darkgray", dashed = true })
  arena:Remove(id)
end
print(("grazes: %d, hits: %d; the bomb clears %d of %d shots"):format(grazes, hits, flying - arena:Count(), flying))

for _, _, _, _, _, _, _, trail in arena:Bullets() do
  picture:Path(trail, { color = trail.color })
end
picture
  :Circle(player, BOMB_RADIUS, { color = "goldenrod" })
  :Point(player - Vector3(0, BOMB_RADIUS), { label = "bomb", color = "darkgoldenrod" })
  :Point(RING_AT, { label = "ring", color = "navy" })
  :Point(MINES_AT, { label = "stop and aim again", color = "chocolate" })
  :Point(SPIRAL_AT, { label = "spiral", color = "purple" })
  :Arena(arena)
  :Save(arg[1] or "bullet_hell.svg")
