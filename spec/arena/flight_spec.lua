local support, scenes = require "spec.support", require "spec.arena.scenes"
local ricochet = require "ricochet"
local V, Q, Arena = ricochet.Vector3, ricochet.Quaternion, ricochet.Arena
local at, alike, near = support.at, support.alike, support.near
local room, ground, recorder, column = scenes.room, scenes.ground, scenes.recorder, scenes.column
local GRAVITY = V(0, -10, 0)

describe("flight between walls", function()
  it("follows the unfolded box", function()
    local random, size, radius = support.random(1), V(10, 7, 3), 0.25
    local arena, shots = Arena.New { min = V.zero, max = size }, {}
    local kind = arena:Define { radius = radius }
    for _ = 1, 300 do
      local from, velocity = size / 2 + random.vector(1), random.vector(200)
      shots[arena:Fire(kind, from, velocity)] = { from, velocity }
    end
    for _ = 1, 30 do
      arena:Step(random.number(0, 0.3))
    end
    for id, shot in pairs(shots) do
      for _, axis in ipairs { "x", "y", "z" } do
        local width = size[axis] - 2 * radius
        local unfolded = (shot[1][axis] - radius + shot[2][axis] * arena:Time()) % (2 * width)
        near(arena:Position(id)[axis], radius + width - math.abs(unfolded - width))
      end
    end
  end)

  it("follows closed-form parabolas, and rests whatever the unit of length", function()
    for _, unit in ipairs { 1e-6, 1, 1e6 } do
      local arena, events, record = ground(), recorder()
      local kind = arena:Define { gravity = GRAVITY * unit, bounciness = 0.5, onBounce = record, onRest = record }
      local id = arena:Fire(kind, V(0, 5, 0) * unit, V(2, 0, 0) * unit)
      arena:Step(9)
      assert.equal(12, #events)
      for i, event in ipairs(events) do
        near(event.time, 3 - 4 / 2 ^ i)
        at(event.position / unit, { 2 + 4 / 3 * (1 - 4 ^ (1 - i)), 0, 0 })
      end
      at(arena:Velocity(id), { 0, 0, 0 }, 0)
    end
  end)

  it("never leaves a convex arena or enters an obstacle", function()
    for seed = 1, 25 do
      local random = support.random(seed)
      local arena, clearance = scenes.convex(random, seed % 6)
      local radius = random.pick { 0, 0.4 }
      local kind = arena:Define {
        radius = radius,
        gravity = random.pick { V.zero, random.vector(20) },
        bounciness = random.pick { 1, 1, 0.7, 0 },
        onBounce = function(event) near(clearance(event.position, radius), 0) end,
      }
      for _ = 1, 20 do
        arena:Fire(kind, scenes.clearPoint(random, clearance, radius), random.vector(60))
      end
      for _ = 1, 30 do
        arena:Step(random.number(0, 0.2))
        for _, x, y, z in arena:Bullets() do
          assert(clearance(V(x, y, z), radius) > -1e-9, seed)
        end
      end
    end
  end)

  it("has bit-identical bounces at every frame rate", function()
    local function fly(seed, steps)
      local random, bounces = support.random(seed), {}
      local arena = scenes.convex(random, 4)
      local kind = arena:Define {
        gravity = seed % 2 == 0 and GRAVITY or nil,
        bounciness = 0.99,
        onBounce = function(event) bounces[#bounces + 1] = { event.time, event.position:Get() } end,
      }
      for _ = 1, 5 do
        arena:Fire(kind, random.vector(5), random.vector(50))
      end
      for _ = 1, steps do
        arena:Step(4 / steps)
      end
      assert.is_true(#bounces > 20)
      return { bounces, arena:Checksum() }
    end
    for seed = 1, 6 do
      assert.same(fly(seed, 1), fly(seed, 512))
    end
  end)

  it("is as exact after years on the clock", function()
    local arena = room()
    for _ = 1, 1e5 do
      arena:Step(60)
    end
    local events, record = recorder()
    arena:Fire(arena:Define { onBounce = record, maxBounces = 2 }, V(5, 0, 5), V(3e6, 0, 1e6))
    arena:Step(1)
    at(events[1].position, { 10, 0, 5 + 5 / 3 }, 1e-12)
  end)

  it("turns back at a corner, and reflects once in twin walls", function()
    local arena = room()
    arena:AddWall("Twin", V(3, 0, 10), V(0, 0, -2))
    local id = arena:Fire(arena:Define {}, V(9, 0, 9), V(2, 0, 2))
    arena:Step(1)
    at(arena:Velocity(id), { -2, 0, -2 })
  end)

  it("runs along a slanted wall without sticking", function()
    local random = support.random(2)
    for _ = 1, 100 do
      local arena, normal = Arena.New(), random.vector(1)
      local along = V.Cross(normal, random.vector(9))
      arena:AddWall("Slope", V.zero, normal)
      local id = arena:Fire(arena:Define {}, V.zero, along)
      arena:Step(1)
      alike(arena:Position(id), along)
    end
  end)

  it("lets a bullet in from behind a wall, and bounces one there that heads out", function()
    local arena = room()
    local kind = arena:Define {}
    local inward, outward = arena:Fire(kind, V(12, 0, 5), V.left), arena:Fire(kind, V(12, 0, 5), V.right)
    arena:Step(13)
    at(arena:Position(inward), { 1, 0, 5 })
    at(arena:Position(outward), { 1, 0, 5 })
  end)

  it("ignores a flat axis", function()
    local arena = Arena.New { min = V(0, 0, 3), max = V(10, 10, 3) }
    arena:AddObstacle("Leaning", V(8, 5, 99), V(1, 9, 9), Q.Euler(0, 30, 0))
    local id = arena:Fire(arena:Define { gravity = V.forward }, V(5, 5, -7), V(1, 0, 50))
    arena:Step(4)
    assert.equal(3, arena:Position(id).z)
    at(arena:Velocity(id), { -1, 0, 0 })
  end)

  it("ends at the wall after the last bounce, or at the end of its life", function()
    local arena, events, record = room(), recorder()
    arena:Fire(arena:Define { maxBounces = 1, onEnd = record }, V(5, 0, 5), V(10, 0, 0))
    arena:Fire(arena:Define { lifetime = 1.25, onEnd = record }, V(5, 0, 5), V(10, 0, 0))
    arena:Fire(arena:Define { lifetime = 2, bounciness = 0, onEnd = record }, V(5, 0, 5), V(10, 0, 0))
    arena:Step(2)
    assert.same({ "lifetime", "bounces", "lifetime" }, column(events, "reason"))
    assert.same({ 1.25, 1.5, 2 }, column(events, "time"))
    at(events[1].position, { 2.5, 0, 5 })
  end)
end)

describe("rest", function()
  it("comes to a bullet that is wedged, stopped dead, or sent along the ground", function()
    for _, case in ipairs {
      { room(), { radius = 6 } },
      { room(), { bounciness = 0 } },
      { ground(), { gravity = GRAVITY, friction = 1 } },
    } do
      local arena, events, record = case[1], recorder()
      case[2].onRest = record
      local id = arena:Fire(arena:Define(case[2]), V(5, 0, 5), V(9, 0, 0))
      arena:Step(1)
      arena:Step(1)
      assert.equal(1, #events)
      at(arena:Velocity(id), { 0, 0, 0 }, 0)
    end
  end)

  it("comes after 100,000 events in a second, even if a handler keeps restarting the bullet", function()
    local arena, rests = room(), 0
    local kind = arena:Define {
      onRest = function(event)
        rests = rests + 1
        arena:SetVelocity(event.bullet, V(1e9, 0, 0))
      end,
    }
    local id = arena:Fire(kind, V(5, 0, 5), V(1e9, 0, 0))
    for _ = 1, 2 do
      arena:Step(60)
      assert.equal(1, rests)
      near(arena:Position(id).x, 5, 5)
    end
  end)

  it("lasts until the bullet is moved or its wall goes", function()
    local arena = ground()
    arena:AddWall("Far", V(99, 0, 0), V.left)
    arena:AddObstacle("Crate", V(-9, 0, 0), V.one)
    arena:AddObstacle("Table", V.zero, V(2, 2, 2))
    local kind = arena:Define { gravity = GRAVITY, bounciness = 0 }
    local onTable, kicked = arena:Fire(kind, V(0, 2, 0), V.zero), arena:Fire(kind, V(5, 2, 0), V.zero)
    arena:Step(2)
    arena:RemoveWall "Crate"
    arena:Step(1)
    at(arena:Position(onTable), { 0, 1, 0 }, 0)
    arena:RemoveWall "Table"
    arena:SetVelocity(kicked, V(0, 10, 0))
    arena:Step(0.2)
    at(arena:Position(onTable), { 0, 0.8, 0 })
    at(arena:Position(kicked), { 5, 1.8, 0 })
  end)
end)

describe("obstacles", function()
  it("stop a fast bullet however thin they are, and a ball meets their true corners", function()
    local arena = Arena.New()
    arena:AddObstacle("Pane", V(10, 0, 0), V(0, 2, 2))
    local point = arena:Fire(arena:Define {}, V.zero, V(1e4, 0, 0))
    local ball = arena:Fire(arena:Define { radius = 1 }, V(0, 1.99, 1.99), V(1e4, 0, 0))
    arena:Step(1)
    near(arena:Position(point).x, 20 - 1e4)
    near(arena:Position(ball).x, 1e4)
  end)

  it("let out a bullet that starts inside, and catch it when it falls back", function()
    local arena, events, record = Arena.New(), recorder()
    arena:AddObstacle("Crate", V.zero, V(2, 2, 2))
    arena:Fire(arena:Define { gravity = GRAVITY, onBounce = record }, V.zero, V(0, 6, 0))
    arena:Step(1.1)
    assert.equal(1, #events)
    near(events[1].time, 1)
  end)

  it("reflect once at the seam between two", function()
    for _, radius in ipairs { 0, 0.5 } do
      for _, turn in ipairs { Q.identity, Q.Euler(10, 20, 30) } do
        for x = -1.5, 1.5, 0.5 do
          local arena, events, record = Arena.New(), recorder()
          for side = -2, 2, 4 do
            arena:AddObstacle("Tile" .. side, turn * V(side, -1, 0), V(4, 2, 2), turn)
          end
          local id = arena:Fire(
            arena:Define { radius = radius, onBounce = record },
            turn * V(x - 1, 1 + radius, 0),
            turn * V(1, -1, 0)
          )
          arena:Step(2)
          assert.equal(1, #events)
          alike(arena:Velocity(id), turn * V(1, 1, 0))
        end
      end
    end
  end)

  it("hold a bullet that exactly fits between them", function()
    local arena = Arena.New()
    for i, center in ipairs { V(0, 0, 1), V(1, 0, 0), V(-1, 0, -1) } do
      arena:AddObstacle("Tile" .. i, center, V.one)
    end
    arena:AddObstacle("Tile4", V(-1, 0, 0), V.one)
    arena:AddObstacle("Tile5", V(0, 0, -1), V.one)
    local id = arena:Fire(arena:Define { radius = 0.5 }, V.zero, V(-1, 0, -1))
    local falling = arena:Fire(arena:Define { radius = 0.5, gravity = V(-9, 0, 0) }, V.zero, V.back)
    local dropped = arena:Fire(arena:Define { radius = 0.5, gravity = V(-9, 0, -9) }, V.zero, V.zero)
    arena:Step(1)
    for _, bullet in ipairs { id, falling, dropped } do
      at(arena:Position(bullet), { 0, 0, 0 })
    end
  end)

  it("keep diagonal shots in a room whose sides only touch", function()
    local arena = Arena.New()
    for i, center in ipairs { V(2, 0, 0), V(-2, 0, 0), V(0, 0, 2), V(0, 0, -2) } do
      arena:AddObstacle("Side" .. i, center, V(2, 2, 2))
    end
    local id = arena:Fire(arena:Define {}, V.zero, V(1, 0, 1))
    arena:Step(20.5)
    at(arena:Position(id), { 0.5, 0, 0.5 })
  end)
end)

describe("walls that change", function()
  it("turn only the bullets that meet them", function()
    local arena = room()
    local kind = arena:Define {}
    local blocked, free = arena:Fire(kind, V(1, 0, 1), V.right), arena:Fire(kind, V(1, 0, 8), V(0, 0, 1))
    arena:Step(1)
    arena:AddObstacle("Paddle", V(4, 0, 1), V(2, 0, 2))
    assert.is_true(arena:RemoveWall "ForwardWall")
    assert.is_false(arena:RemoveWall "ForwardWall")
    arena:Step(3)
    at(arena:Position(blocked), { 1, 0, 1 })
    at(arena:Position(free), { 1, 0, 12 })
  end)
end)

describe("Predict", function()
  it("gives the start, the very bounces of a fired bullet, and the end", function()
    local arena, events, record = scenes.convex(support.random(3), 3), recorder()
    local kind = arena:Define { radius = 0.1, onBounce = record }
    local points = arena:Predict(kind, V.zero, V(30, 7, 11), 3)
    local id = arena:Fire(kind, V.zero, V(30, 7, 11))
    arena:Step(3)
    assert.equal(#events + 2, #points)
    for i, event in ipairs(events) do
      alike(points[i + 1], event.position, 0)
    end
    alike(points[#points], arena:Position(id), 0)
  end)

  it("draws an arc with 16 points, and stops where the bullet would", function()
    local arena = ground()
    local points = arena:Predict(arena:Define { gravity = GRAVITY, maxBounces = 1 }, V.zero, V(1, 10, 0), 60)
    assert.equal(33, #points)
    at(points[9], { 1, 5, 0 })
    at(points[33], { 4, 0, 0 })
    at(arena:Predict(arena:Define { lifetime = 2 }, V.up, V.right, 9)[2], { 2, 1, 0 })
  end)

  it("gives at most 65,536 points", function()
    local arena = room()
    assert.equal(65536, #arena:Predict(arena:Define {}, V(5, 0, 5), V(1e9, 0, 0), 60))
  end)
end)
