-- The areas of the golden checksum. Each passes what it sees to `absorb`.
local definitions, scenes = require "spec.definitions", require "spec.arena.scenes"
local ricochet = require "ricochet"
local V, Q = ricochet.Vector3, ricochet.Quaternion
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

function areas.walls(absorb, random)
  local arena = scenes.convex(random, 0)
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
  local arena = scenes.convex(random, 0)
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

return areas
