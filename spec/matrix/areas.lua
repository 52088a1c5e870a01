-- The areas of the golden checksum. Each passes what it sees to `absorb`.
local definitions = require "spec.definitions"
local ricochet = require "ricochet"
local V, Q, Path, Arena = ricochet.Vector3, ricochet.Quaternion, ricochet.Path, ricochet.Arena
local unpack = table.unpack or unpack
local areas = {}

local function makersFor(random)
  local function number() return random.number(-1, 1) * random.pick { 1, 1, 1, 400, 1e-9, 1e15 } end
  return {
    number = number,
    VectorLike = function() return V(number(), number(), number()) end,
    QuaternionLike = function() return Q.Euler(random.vector(360)) end,
  }
end

local LEFT_OUT = { Pow = "libm", Exp = "libm", Log = "libm", Log10 = "libm", ToString = "libc", ToTable = "a table" }

for _, name in ipairs { "Vector2", "Vector3", "Quaternion", "Mathf" } do
  areas[name] = function(absorb, random)
    local class, make = ricochet[name], makersFor(random)
    for _, member in ipairs(definitions[name]) do
      for _ = 1, LEFT_OUT[member.name] and 0 or 200 do
        local arguments = {}
        local self = class.New and class.New(make.number(), make.number(), make.number(), make.number())
        for i, type in ipairs(member.parameters or {}) do
          arguments[i] = make[random.pick { type:match "^[^|]+", type:match "[^|]+$" }]()
        end
        if not member.parameters then
          absorb(class[member.name] or self[member.name])
        elseif member.isMethod then
          absorb(self[member.name](self, unpack(arguments)))
        else
          if member.name == "Bounce" then arguments[3] = random.number(0, 1) end
          absorb(class[member.name](unpack(arguments)))
        end
      end
    end
  end
end

function areas.operators(absorb, random)
  local make = makersFor(random)
  for _ = 1, 500 do
    local a, b, q, n = make.VectorLike(), make.VectorLike(), make.QuaternionLike(), make.number()
    absorb(a + b, a - b, -a, a * n, a / n, q * a, q * q, Q.FromToRotation(a, b * 1e-30 - a))
  end
end

function areas.ReflectBullet(absorb, random)
  local make = makersFor(random)
  for _ = 1, 500 do
    local transform = { position = make.VectorLike(), rotation = make.QuaternionLike() }
    local bullet = { Dir = make.VectorLike(), bulletObjLength = make.number(), o_Transform = transform }
    ricochet.ReflectBullet(bullet, { transform = { name = random.pick { "LeftWall", "BackWall" } } })
    absorb(bullet.Dir, transform.position, transform.rotation)
  end
end

local function absorbBullets(absorb, arena)
  for id, x, y, z, vx, vy, vz in arena:Bullets() do
    absorb(id, x, y, z, vx, vy, vz)
  end
end

local function convexRoom(random)
  local arena = Arena.New()
  local corners = { V(1, 1, 1), V(1, -1, -1), V(-1, 1, -1), V(-1, -1, 1) } -- these four close it
  for i = 1, 4 + random.integer(0, 8) do
    local normal = V.Normalize(corners[i] and corners[i] + random.vector(0.3) or random.vector(1))
    arena:AddWall("wall" .. i, normal * -10, normal * random.number(0.1, 9))
  end
  return arena
end

function areas.walls(absorb, random)
  local arena = convexRoom(random)
  local function note(event) absorb(event.bullet, event.time, event.position, event.velocity, event.wall) end
  local kinds = { arena:Define { radius = 0.1, bounciness = 0.99 }, arena:Define { maxBounces = 9, onBounce = note } }
  for _ = 1, 300 do
    arena:Fire(random.pick(kinds), random.vector(3), random.vector(25))
    arena:Step(1 / 16)
  end
  absorbBullets(absorb, arena)
  absorb(unpack(arena:Predict(kinds[1], V.zero, random.vector(20), 5)))
end

function areas.stillTargets(absorb, random)
  local arena = convexRoom(random)
  for i = 1, 20 do
    local shape = i % 2 == 0 and "radius" or "size"
    arena:AddTarget { position = random.vector(8), [shape] = i % 2 == 0 and 0.7 or V(1, 2, 0.5) }
  end
  local kind = arena:Define { radius = 0.1, pierce = 3, onHit = function(hit) absorb(hit.bullet, hit.target) end }
  for _ = 1, 300 do
    arena:Fire(kind, random.vector(3), random.vector(25))
    arena:Step(1 / 16)
    local ids, stop = arena:Cast(random.vector(5), random.vector(50), 1)
    absorb(stop, table.concat(ids, " "), table.concat(arena:OverlapSphere(stop, 6), " "))
  end
  absorbBullets(absorb, arena)
end

local function randomPath(random)
  local points, form = {}, random.pick { "Bezier", "Line", "Through" }
  for i = 1, random.integer(2, 7) do
    points[i] = random.vector(9)
  end
  local path, last = Path[form](points, random.number(1, 5)), points[#points]
  return random.pick { path, Path.Join { path, Path.Line({ last, points[1] }, 1) } }
end

function areas.paths(absorb, random)
  for _ = 1, 100 do
    local path = randomPath(random)
    absorb(path.duration, path.length)
    for _ = 1, 5 do
      absorb(path:Position(random.number(-1, 6)), path:Velocity(random.number(-1, 6)))
    end
  end
end

local function randomShape(random)
  local size = V.one * 1.5 + random.vector(1)
  return random.pick {
    { radius = random.number(0.3, 1.2) },
    { size = size, rotation = Q.Euler(random.vector(180)) },
    { size = size, radius = 0.3 },
    { parts = { { radius = 0.7 }, { position = random.vector(1), size = size, rotation = Q.Euler(0, 30, 10) } } },
  }
end

local function addMover(arena, random, isSolid)
  local target = randomShape(random)
  target.solid = isSolid
  if random.number(0, 1) < 0.3 then
    target.position, target.velocity = random.vector(8), random.vector(2)
  else
    target.path, target.start = randomPath(random), arena:Time() + random.number(-1, 1)
    target.loop, target.nose = random.pick { true, false }, random.integer(0, 1) == 1 and V.forward or nil
  end
  return arena:AddTarget(target)
end

-- A box that is `height` high on each side of 0, and a function that defines a kind whose every event is absorbed.
local function heardRoom(absorb, height)
  local function note(e)
    absorb(e.time, e.bullet, e.target, e.part, e.wall, e.reason, e.position, e.velocity, e.normal)
  end
  local arena = Arena.New { min = V(-10, 0 - height, -10), max = V(10, height, 10), onArrive = note }
  return arena,
    function(kind)
      kind.onBounce, kind.onHit, kind.onRest, kind.onTimer, kind.onEnd = note, note, note, note, note
      return arena:Define(kind)
    end
end

function areas.movingTargets(absorb, random)
  for height = 0, 5, 5 do
    local arena, define = heardRoom(absorb, height)
    local kinds, targets = { define { radius = 0.1, pierce = 2, lifetime = 2 }, arena:Define { lifetime = 3 } }, {}
    for i = 1, 25 do
      targets[i] = addMover(arena, random, false)
    end
    for frame = 1, 100 do
      arena:Fire(random.pick(kinds), random.vector(9), random.vector(20))
      arena:MoveTarget(targets[1], V(frame / 10 - 5, 0, 1), Q.Euler(0, 7 * frame, 0))
      local target = targets[random.integer(2, #targets)]
      if frame % 5 == 0 then arena:SetRate(target, random.number(0, 2)) end
      if frame % 7 == 0 then arena:Follow(target, randomPath(random)) end
      arena:Step(1 / 16)
      absorb(arena:Position(target), arena:Velocity(target), arena:Rotation(target))
      absorb(arena:Distance(target, random.vector(9), random.number(0, 9)))
    end
    absorbBullets(absorb, arena)
  end
end

function areas.solids(absorb, random)
  for height = 0, 5, 5 do
    local arena, define = heardRoom(absorb, height)
    local kinds = {
      define { radius = 0.2, lifetime = 2 },
      define { gravity = V(0, -10, -4), bounciness = 0.4, friction = 0.3, radius = 0.1, lifetime = 3 },
      arena:Define { maxBounces = 30 },
    }
    for i = 1, 8 do
      local peg = randomShape(random)
      peg.position, peg.solid = random.vector(9), true
      arena:AddTarget(peg)
      arena:AddObstacle("tile" .. i, V(2 * i - 9, -2, -6), V.one * 2)
      if i % 2 == 0 then addMover(arena, random, true) end
    end
    for _ = 1, 80 do
      arena:Fire(random.pick(kinds), random.vector(5), random.vector(20))
      arena:Step(1 / 16)
      local ray = arena:Raycast(random.vector(5), random.vector(20), random.pick { 0, 0.3 }) or {}
      absorb(ray.position, ray.normal, ray.distance, ray.target, ray.wall)
      absorb(table.concat(arena:OverlapBullets(random.vector(5), 6), " "))
    end
    absorbBullets(absorb, arena)
    absorb(unpack(arena:Predict(kinds[2], V.zero, random.vector(20), 3)))
  end
end

function areas.flight(absorb, random)
  local arena, define = heardRoom(absorb, 6)
  local down, fish = V(0, -10, 0), { addMover(arena, random, false), addMover(arena, random, false) }
  arena:AddWall("Ramp", V(4, -6, 0), V(-1, 2, 0))
  local kinds = {
    define { acceleration = 6, maxSpeed = 18, lifetime = 3 },
    define { acceleration = -12, timer = 1, lifetime = 3 },
    define { drag = 1.5, gravity = down, bounciness = 0.5, lifetime = 4 },
    define { angularVelocity = V(30, 200, 0), minSpeed = 8, lifetime = 3 },
    define { gravity = down, bounciness = 0.1, friction = 0.4, radius = 0.2 },
    define { turnRate = 200, pierce = 1, lifetime = 3 },
    arena:Define { angularVelocity = V(0, -90, 0), acceleration = 2, drag = 0.3 },
  }
  for frame = 1, 120 do
    local id = arena:Fire(random.pick(kinds), random.vector(4), random.vector(12))
    if frame % 3 == 0 then arena:Lock(id, random.pick(fish)) end
    if frame % 4 == 0 then arena:SetKind(id - random.integer(1, 20), random.pick(kinds)) end
    if frame % 5 == 0 then arena:SetTimer(id, random.number(0, 2)) end
    arena:Step(1 / 16)
  end
  absorbBullets(absorb, arena)
  for _, kind in ipairs(kinds) do
    absorb(unpack(arena:Predict(kind, V.zero, random.vector(12), 2)))
  end
end

function areas.online(absorb, random)
  local arena, define = heardRoom(absorb, 0)
  local kinds = { define { radius = 0.1, pierce = 1, lifetime = 3 }, define { drag = 0.5, timer = 0.2, lifetime = 2 } }
  for i = 1, 12 do
    addMover(arena, random, i % 4 == 0)
  end
  for frame = 1, 80 do
    local data, left = random.pick { frame, frame + 0.5, "Ann", true }, arena:Time() - random.number(0, 1)
    arena:Fire(random.pick(kinds), random.vector(9), random.vector(20), data, left)
    if frame % 16 == 0 then
      local saved = arena:Save()
      absorb(saved, arena:Checksum())
      arena:Load(saved)
    end
    arena:Step(1 / 16)
  end
  absorbBullets(absorb, arena)
end

-- Every feature at once, with handlers that meddle.
function areas.rounds(absorb)
  for seed = 1, 6 do
    local round = require "spec.arena.rounds"(seed, { hearing = seed % 3 * 0.4 })
    for _, entry in ipairs(round:play(4, function(r, time) r.arena:StepTo(time) end).log) do
      absorb(entry)
    end
  end
end

return areas
