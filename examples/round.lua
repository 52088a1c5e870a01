-- A fishing round on an arena: fish that swim on paths, a shell that splits at a wall, a locked shot,
-- and a net. Draws it to the SVG file that the first argument names.
local ricochet, Sketch = require "ricochet", require "ricochet.sketch"
local Vector3, Quaternion, Path = ricochet.Vector3, ricochet.Quaternion, ricochet.Path

local arena = ricochet.Arena.New { min = Vector3(-48, 0, -27), max = Vector3(48, 0, 27) }
local cannon = Vector3(0, 0, -25)
local picture = Sketch.New { title = "A fishing round. Each fish is shown where it was caught" }
arena:AddObstacle("Wreck", Vector3(20, 0, -17), Vector3(10, 0, 4), Quaternion.Euler(0, -20, 0))

local shallows = Path.Bezier({ Vector3(-46, 0, 24), Vector3(-10, 0, 30), Vector3(-4, 0, 6), Vector3(24, 0, 24) }, 6)
local reef = Path.Bezier({ Vector3(-44, 0, -22), Vector3(-10, 0, -14), Vector3(-36, 0, 0), Vector3(-22, 0, 16) }, 4)
local patrol = Path.Through({ Vector3(28, 0, 24), Vector3(41, 0, 10), Vector3(38, 0, -8), Vector3(43, 0, -23) }, 4)

-- A school shares one path. A start in the past puts a fish further along it.
for i, name in ipairs { "dab", "cod", "gar" } do
  arena:AddTarget { path = shallows, start = -1.5 - 0.6 * i, radius = 1.5, data = name }
end
arena:AddTarget { path = reef, start = -1.7, nose = Vector3.forward, size = Vector3(0, 0, 6), radius = 1, data = "eel" }
local body, tail = { size = Vector3(0, 0, 5), radius = 2 }, { position = Vector3(0, 0, -5), size = Vector3(4, 0, 1) }
local shark = arena:AddTarget { path = patrol, nose = Vector3.forward, parts = { body, tail }, data = "shark" }

--- A bullet's data is its trail, which is drawn when the bullet ends.
---@param kind Kind
---@param from Vector3
---@param velocity Vector3
---@param color string
---@return integer id
local function fire(kind, from, velocity, color) return arena:Fire(kind, from, velocity, { from, color = color }) end

---@param event ArenaEvent
local function drawTrail(event)
  table.insert(event.data, event.position)
  picture:Path(event.data, { color = event.data.color })
end

---@param target integer
---@param hit ArenaEvent
---@param how string
local function catch(target, hit, how)
  print(("%4.2f s  %s caught by %s"):format(hit.time, arena:Data(target), how))
  -- A game would remove the fish. This one is stopped and taken out of play, so that the picture shows it.
  arena:SetRate(target, 0)
  arena:SetLayers(target, 0)
end

local shard = arena:Define {
  lifetime = 0.55,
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
  turnRate = 110,
  onHit = function(hit) catch(hit.target, hit, "the locked shot") end,
  onEnd = drawTrail,
}

local net = arena:Define {
  radius = 0.5,
  onHit = function(hit)
    picture:Circle(hit.position, 9, { color = "royalblue", dashed = true })
    for _, target in ipairs(arena:OverlapSphere(hit.position, 9)) do
      catch(target, hit, "the net")
    end
  end,
  onEnd = drawTrail,
}

fire(shell, cannon, Vector3(-50, 0, 25), "orangered")
fire(net, cannon, Vector3(0, 0, 40), "royalblue")
local locked = fire(seeker, cannon, Vector3(12, 0, 30), "purple")
arena:Lock(locked, shark)

while arena:Count() > 0 and arena:Time() < 10 do
  arena:Step(1 / 60)
  local trail = arena:Data(locked)
  if trail then trail[#trail + 1] = arena:Position(locked) end
end
picture:Arena(arena):Point(cannon, { label = "cannon", color = "black" })
print("The picture of the round is in " .. picture:Save(arg[1] or "round.svg"))
