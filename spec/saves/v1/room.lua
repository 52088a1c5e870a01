-- The kinds that the saves in this folder need, and the round that is played from each.
-- Like the saves, it never changes once they are released.
local ricochet = require "ricochet"
local V = ricochet.Vector3
local room = {}

room.SAVES = { "empty", "swimming", "solids", "flight", "changes", "values", "in_a_hit", "in_a_glide" }

local DOWN = V(0, -10, 0)
local KINDS = {
  { name = "shot", radius = 0.1, turnRate = 240 },
  { name = "drill", radius = 0.25, pierce = 5, maxBounces = 40, mask = 3, turnRate = 90, lifetime = 9 },
  { name = "grenade", radius = 0.2, gravity = DOWN, bounciness = 0.4, friction = 0.3, pierce = math.huge },
  { name = "puck", gravity = DOWN, bounciness = 0, friction = 0.01, pierce = 2 },
  { name = "mine", acceleration = -8, timer = 2.5, radius = 0.3 },
  { name = "spiral", angularVelocity = V(20, 140, 0), acceleration = 3, minSpeed = 1, maxSpeed = 9, pierce = 1 },
  { name = "feather", gravity = DOWN, drag = 1.5, lifetime = 3, bounciness = 0.7 },
}

-- An arena and its kinds by name. `handler` hears every event, and may be nil.
function room.new(handler, min, max)
  local arena, kinds = ricochet.Arena.New { min = min, max = max, onArrive = handler }, {}
  for _, kind in ipairs(KINDS) do
    local options = { onBounce = handler, onHit = handler, onRest = handler, onTimer = handler, onEnd = handler }
    for key, value in pairs(kind) do
      options[key] = key ~= "name" and value or nil
    end
    kinds[kind.name] = arena:Define(options)
  end
  return arena, kinds
end

function room.encode(data) return data.owner end
function room.decode(text) return { owner = text } end

function room.read(name)
  local file = assert(io.open("spec/saves/v1/" .. name .. ".save", "rb"))
  local saved = file:read "*a"
  file:close()
  return saved
end

-- One line: the checksum on loading, and the events and the checksum four seconds later.
function room.play(name)
  local events = 0
  local arena, kinds = room.new(function() events = events + 1 end)
  arena:Load(room.read(name), room.decode)
  local loaded, start = arena:Checksum(), math.ceil(arena:Time())
  for second = 1, 4 do
    arena:StepTo(start + second)
    arena:Fire(kinds.drill, V(0, 1, 0), V(7, second, 3 * second - 8))
  end
  return ("%s %s %d %s"):format(name, loaded, events, arena:Checksum())
end

return room
