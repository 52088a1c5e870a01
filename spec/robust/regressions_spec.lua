-- What the fuzzers have found.
local support = require "spec.support"
local ricochet = require "ricochet"
local V, Path, Arena = ricochet.Vector3, ricochet.Path, ricochet.Arena

describe("a bullet", function()
  it("can arc through a heap of targets that is just too small to be a crowd", function()
    for seed = 1, 30 do
      local random, arena = support.random(seed), Arena.New()
      for _ = 1, 30 do
        arena:AddTarget { position = random.vector(3), radius = random.number(1, 3) }
      end
      local kind = arena:Define { pierce = math.huge, gravity = V(0, -50, 0) }
      arena:Fire(kind, V(0, -9, 0), V(0, random.number(20, 90), 0))
      arena:Step(5)
      assert.equal(1, arena:Count())
    end
  end)

  it("keeps to its top speed as it slides on a solid that spins", function()
    local arena = Arena.New()
    local turntable = arena:AddTarget { position = V.down, size = V(60, 2, 60), solid = true }
    local kind = arena:Define { gravity = V(0, -30, 0), bounciness = 0, friction = 2, maxSpeed = 4 }
    local id = arena:Fire(kind, V(9, 1e-4, 0), V.zero)
    for frame = 1, 60 do
      arena:MoveTarget(turntable, V.down, ricochet.Quaternion.Euler(0, 40 * frame, 0))
      local before = arena:Position(id)
      arena:Step(1 / 60)
      assert(V.Distance(arena:Position(id), before) <= 4.01 / 60, frame)
    end
  end)

  it("leaves a tiny target, however fast it is and however coarse the clock", function()
    local arena = Arena.New()
    for _ = 1, 5000 do
      arena:Step(60)
    end
    arena:AddTarget { path = Path.Bezier({ V.zero, V(0, 0, 1e-3), V(0, 1e-3, 0) }, 9), radius = 1e-6 }
    local id = arena:Fire(arena:Define { pierce = 5 }, V.zero, V(1e-9, 0, 0))
    arena:Step(1e-4)
    arena:SetVelocity(id, V(1e9, 0, 0))
    arena:Step(1)
    support.near(arena:Position(id).x, 1e9, 1)
  end)
end)
