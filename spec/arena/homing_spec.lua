local support, scenes, model = require "spec.support", require "spec.arena.scenes", require "spec.arena.model"
local ricochet = require "ricochet"
local V, Path, Arena = ricochet.Vector3, ricochet.Path, ricochet.Arena
local at, near = support.at, support.near
local recorder, column = scenes.recorder, scenes.column

describe("a missile", function()
  it("always reaches a still target in open space, even one inside its turning circle", function()
    for seed = 1, 300 do
      local random, flat, events, record = support.random(seed), seed % 2 == 0, recorder()
      local arena, speed, turnRate = scenes.field(flat), random.pick { 3, 20, 60 }, random.pick { 60, 180, 720 }
      local circle = speed / math.rad(turnRate)
      local place = seed % 10 < 2 and V(-circle, 0, 0) or model.randomPoint(random, 2 * circle, flat)
      local fish = arena:AddTarget { position = place, radius = random.pick { 0.05, 0.5 } }
      arena:Lock(arena:Fire(arena:Define { turnRate = turnRate, onHit = record }, V.zero, V(speed, 0, 0)), fish)
      arena:Step(3 * 360 / turnRate)
      assert.equal(1, #events, "seed " .. seed)
    end
  end)

  it("turns on a circle and then flies along the tangent", function()
    local arena, events, record = scenes.screen(), recorder()
    local fish = arena:AddTarget { position = V(4, 24, 0), radius = 1 }
    local id = arena:Fire(arena:Define { turnRate = math.deg(2), onHit = record }, V.zero, V(8, 0, 0))
    arena:Lock(id, fish)
    arena:Step(0.5)
    at(arena:Position(id), { 4 * math.sin(1), 4 - 4 * math.cos(1), 0 }, 0.004)
    arena:Step(9)
    near(events[1].time, (2 * math.pi + 19) / 8, 0.004)
    at(events[1].position, { 4, 23, 0 }, 0.026)
  end)

  it("with no limit on its turning follows the curve of pursuit", function()
    local arena, events, record = scenes.screen(), recorder()
    local fish = arena:AddTarget { position = V(0, 30, 0), velocity = V(5, 0, 0), radius = 0.01 }
    arena:Lock(arena:Fire(arena:Define { onHit = record }, V.zero, V(0, 10, 0)), fish)
    arena:Step(9)
    near(events[1].time, 30 * 10 / (10 ^ 2 - 5 ^ 2), 0.01)
  end)

  it("speeds up as it steers", function()
    local arena, events, record = Arena.New(), recorder()
    local fish = arena:AddTarget { position = V(0, 25, 0), radius = 1 }
    arena:Lock(arena:Fire(arena:Define { acceleration = 4, onHit = record }, V.zero, V(2, 0, 0)), fish)
    arena:Step(9)
    near(events[1].time, 3, 0.003)
  end)

  it("hits a swimming fish with the same bits at any frame rate", function()
    local path = Path.Through({ V(9, 0, 0), V(3, 2, 8), V(-7, 0, 2), V(0, -3, -9) }, 6)
    local function chase(hertz)
      local arena, events, record = Arena.New(), recorder()
      local kind = arena:Define { turnRate = 200, drag = 0.1, gravity = V.down, onHit = record }
      arena:Lock(arena:Fire(kind, V.zero, V(0, 0, -14)), arena:AddTarget { path = path, radius = 0.5 })
      scenes.stepAt(arena, hertz, 9)
      return scenes.describe(events[1])
    end
    local slowest = chase(1)
    assert.same({ slowest, slowest }, { chase(30), chase(144) })
  end)
end)

describe("a lock", function()
  it("drops at the hit, even a refused one, so a drill is paid once at any frame rate", function()
    for _, hertz in ipairs { 5, 30, 60, 144 } do
      for _, answer in ipairs { true, false } do
        for _, velocity in ipairs { V.zero, V(1, 0, 2) } do
          local arena, hits, heading = Arena.New(), 0, nil
          local fish = arena:AddTarget { position = V(5, 0, 3), velocity = velocity, radius = 0.3 }
          local function onHit(hit)
            hits, heading = hits + 1, hit.velocity
            return answer
          end
          local id = arena:Fire(arena:Define { pierce = 99, onHit = onHit }, V.zero, V(20, 0, 0))
          arena:Lock(id, fish)
          scenes.stepAt(arena, hertz, 2)
          assert.equal(1, hits)
          support.alike(arena:Velocity(id), heading, 0.02)
        end
      end
    end
  end)

  it("that changes during a pass never makes a second hit", function()
    for seed = 1, 20 do
      local random, arena, events, record = support.random(seed), Arena.New(), recorder()
      local whale = arena:AddTarget { position = V(12, 0, 0), radius = 10 }
      local other = arena:AddTarget { position = V(99, 0, 0), radius = 1 }
      local id = arena:Fire(arena:Define { pierce = 99, turnRate = 20, onHit = record }, V.zero, V(5, 0, 0))
      arena:Step(0.5)
      for _ = 1, 20 do
        arena:Lock(id, random.pick { whale, other, false } or nil)
        arena:Step(0.1)
      end
      assert.same({ whale }, column(events, "target"))
    end
  end)

  it("on a target that is gone returns false, and leaves the old lock", function()
    local arena, events, record = Arena.New(), recorder()
    local alive = arena:AddTarget { position = V(0, 0, 9), radius = 1 }
    local dead = arena:AddTarget { position = V.one, radius = 1 }
    local id = arena:Fire(arena:Define { onHit = record }, V.zero, V(5, 0, 0))
    arena:RemoveTarget(dead)
    arena:Lock(id, alive)
    local before = arena:Checksum()
    assert.is_false(arena:Lock(id, dead) or arena:Lock(id, id))
    assert.equal(before, arena:Checksum())
    arena:Step(3)
    assert.same({ alive }, column(events, "target"))
  end)

  it("does not take a bullet through a solid", function()
    local arena, events, record = Arena.New(), recorder()
    local shield = arena:AddTarget { position = V(5, 0, 0), size = V(0.1, 99, 99), solid = true }
    local fish = arena:AddTarget { position = V(9, 0, 1), radius = 1 }
    local id = arena:Fire(arena:Define { turnRate = 360, onBounce = record, onHit = error }, V.zero, V(9, 0, 0))
    arena:Lock(id, fish)
    arena:Step(5)
    assert.equal(shield, events[1].target)
    assert.is_true(arena:Position(id).x <= 4.95)
  end)
end)
