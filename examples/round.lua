-- A fishing round on an arena: a shell that splits at a wall, a locked shot, and a net.
-- Draws it to the SVG file that the first argument names.
local ricochet, Sketch = require "ricochet", require "ricochet.sketch"
local Vector3, Quaternion = ricochet.Vector3, ricochet.Quaternion

local arena = ricochet.Arena.New { min = Vector3(-48, 0, -27), max = Vector3(48, 0, 27) }
local cannon, picture = Vector3(0, 0, -25), Sketch.New { title = "A fishing round" }
arena:AddObstacle("Wreck", Vector3(16, 0, -6), Vector3(10, 0, 4), Quaternion.Euler(0, -20, 0))

local fish = {}
for _, home in ipairs {
  { "carp", -22, 8 },
  { "eel", -27, 19 },
  { "shark", 34, 14 },
  { "ray", 36, -16 },
  { "sprat", 0, 12 },
  { "smelt", 6, 17 },
  { "perch", -4, 19 },
} do
  fish[home[1]] = arena:AddTarget { position = Vector3(home[2], 0, home[3]), radius = 2, data = home[1] }
end
picture:Arena(arena):Point(cannon, { label = "cannon", color = "black" })

--- A bullet's data is its trail, which is drawn when the bullet ends.
---@param kind Kind
---@param from Vector3
---@param velocity Vector3
---@param color string
---@return integer id
local function fire(kind, from, velocity, color) return arena:Fire(kind, from, velocity, { from, color = color }) end

---@param event ArenaEvent
local function extendTrail(event) table.insert(event.data, event.position) end

---@param event ArenaEvent
local function drawTrail(event)
  extendTrail(event)
  picture:Path(event.data, { color = event.data.color })
end

---@param target integer
---@param hit ArenaEvent
---@param how string
local function catch(target, hit, how)
  print(("%4.2f s  %s caught by %s"):format(hit.time, arena:Data(target), how))
  picture:Point(assert(arena:Position(target)), { color = hit.data.color })
  arena:RemoveTarget(target)
end

local shard = arena:Define {
  maxBounces = 1,
  onBounce = extendTrail,
  onHit = function(hit) catch(hit.target, hit, "a shard") end,
  onEnd = drawTrail,
}

local shell = arena:Define {
  onBounce = function(bounce)
    arena:Remove(bounce.bullet)
    for degrees = -20, 20, 20 do
      fire(shard, bounce.position, Quaternion.Euler(0, degrees, 0) * bounce.velocity, "orange")
    end
  end,
  onEnd = drawTrail,
}

local seeker = arena:Define {
  turnRate = 100,
  onHit = function(hit) catch(hit.target, hit, "the locked shot") end,
  onEnd = drawTrail,
}

local net = arena:Define {
  radius = 0.5,
  onHit = function(hit)
    picture:Circle(hit.position, 10, { color = "royalblue", dashed = true })
    for _, target in ipairs(arena:OverlapSphere(hit.position, 10)) do
      catch(target, hit, "the net")
    end
  end,
  onEnd = drawTrail,
}

fire(shell, cannon, Vector3(-50, 0, 25), "orangered")
fire(net, cannon, Vector3(0, 0, 40), "royalblue")
local locked = fire(seeker, cannon, Vector3(-10, 0, 40), "purple")
arena:Lock(locked, fish.shark)

while arena:Count() > 0 and arena:Time() < 10 do
  arena:Step(1 / 60)
  local trail = arena:Data(locked)
  if trail then trail[#trail + 1] = arena:Position(locked) end
end
print("The picture of the round is in " .. picture:Save(arg[1] or "round.svg"))
