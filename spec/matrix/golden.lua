-- Hashes the bits of every deterministic function's results, and of a long round on an arena. Fails
-- unless the hash is the one in golden.txt.
local definitions, random = require "spec.definitions", require "spec.random"(2027)
local ricochet = require "ricochet"
local V, Q = ricochet.Vector3, ricochet.Quaternion
local unpack = table.unpack or unpack

local bytesOf = jit and function(n) return require("ffi").string(require("ffi").new("double[1]", n), 8) end
  or function(n) return string.pack("d", n) end

local hash = 0.0
local function absorb(...)
  for _, value in ipairs { ... } do
    if type(value) == "userdata" then
      absorb(value:Get())
    else
      local text = value ~= value and "nan" or type(value) == "number" and bytesOf(value + 0.0) or tostring(value)
      for i = 1, #text do
        hash = (hash * 257 + text:byte(i)) % 17592186044399
      end
    end
  end
end

local function number() return random.number(-1, 1) * random.pick { 1, 1, 1, 400, 1e-9, 1e15 } end
local MAKERS = {
  number = number,
  VectorLike = function() return V(number(), number(), number()) end,
  QuaternionLike = function() return Q.Euler(random.vector(360)) end,
}
local USE_LIBM = { Pow = true, Exp = true, Log = true, Log10 = true, ToString = true }

for _, name in ipairs { "Vector2", "Vector3", "Quaternion", "Mathf" } do
  for _, member in ipairs(definitions[name]) do
    for _ = 1, USE_LIBM[member.name] and 0 or 200 do
      local class, arguments = ricochet[name], {}
      local self = class.New and class.New(number(), number(), number(), number())
      for i, type in ipairs(member.parameters or {}) do
        arguments[i] = MAKERS[random.pick { type:match "^[^|]+", type:match "[^|]+$" }]()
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

for _ = 1, 500 do
  local a, b, q, n = MAKERS.VectorLike(), MAKERS.VectorLike(), MAKERS.QuaternionLike(), number()
  absorb(a + b, a - b, -a, a * n, a / n, q * a, q * q, Q.FromToRotation(a, b * 1e-30 - a))
  local bullet = { Dir = a, bulletObjLength = n, o_Transform = { position = b, rotation = q } }
  ricochet.ReflectBullet(bullet, { transform = { name = random.pick { "LeftWall", "BackWall" } } })
  absorb(bullet.Dir, bullet.o_Transform.position, bullet.o_Transform.rotation)
end

local arena = require("spec.arena.scenes").convex(random, 4)
local function note(event) absorb(event.bullet, event.time, event.position, event.velocity) end
local kinds = {
  arena:Define { radius = 0.1, pierce = 20, maxBounces = 40 },
  arena:Define { gravity = V(1, -9.81, 0), bounciness = 0.8, lifetime = 6, pierce = 3, onRest = note, onHit = note },
  arena:Define { turnRate = 200, lifetime = 4, onBounce = note, onEnd = note },
}
local targets = {}
for i = 1, 20 do
  local shape = i % 2 == 0 and "radius" or "size"
  targets[i] = arena:AddTarget { position = random.vector(8), [shape] = i % 2 == 0 and 0.7 or V(1, 2, 0.5) }
end
for frame = 1, 1200 do
  for i, kind in ipairs(kinds) do
    local id = arena:Fire(kind, random.vector(3), random.vector(25))
    if i == 3 then arena:Lock(id, random.pick(targets)) end
  end
  for _, id in ipairs(targets) do
    arena:MoveTarget(id, Q.Euler(0, 0.7, 0.1) * arena:Position(id), Q.Euler(frame, id, 0))
  end
  arena:Step(1 / 60)
  if frame % 20 == 0 then
    local ids, stop = arena:Cast(random.vector(5), random.vector(50), 1)
    absorb(arena:Checksum(), stop, table.concat(ids, " "), table.concat(arena:OverlapSphere(stop, 6), " "))
    absorb(unpack(arena:Predict(kinds[2], V.zero, random.vector(20), 2)))
  end
end

local got, want = ("%.0f"):format(hash), io.lines "spec/matrix/golden.txt"()
assert(got == want, ("the checksum is %s, not %s"):format(got, want))
print(got)
