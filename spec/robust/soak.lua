-- Flies a billion bounces among random walls and obstacles. Only a bullet that made every one of
-- its bounces ends, so one that got out would be left flying.
local newRandom, scenes = require "spec.random", require "spec.arena.scenes"
local BULLETS, BOUNCES_EACH = 500, 20000
local wanted, bounces, rested, seed = tonumber(arg[1]) or 1e9, 0, 0, 0

while bounces < wanted do
  seed = seed + 1
  local random = newRandom(seed)
  local arena, clearance = scenes.convex(random, seed % 4)
  local radius = random.pick { 0, 0.3 }
  local kind = arena:Define {
    radius = radius,
    gravity = seed % 3 == 0 and random.vector(10) or nil,
    maxBounces = BOUNCES_EACH,
    onRest = function(rest)
      rested = rested + 1
      arena:Remove(rest.bullet)
    end,
    onEnd = function(ending)
      assert(math.abs(clearance(ending.position, radius)) < 1e-9, "a bullet ended away from every wall")
      bounces = bounces + (ending.reason == "bounces" and BOUNCES_EACH or 0)
    end,
  }
  for _ = 1, BULLETS do
    arena:Fire(kind, scenes.clearPoint(random, clearance, radius), random.vector(200))
  end
  while arena:Count() > 0 do
    arena:Step(random.number(0, 60))
    for id in arena:Bullets() do
      assert(clearance(arena:Position(id), radius) > -1e-9, "a bullet got out of arena " .. seed)
    end
  end
end
print(("%d bounces in %d arenas: none lost, %d came to rest"):format(bounces, seed, rested))
