local support, scenes, model = require "spec.support", require "spec.arena.scenes", require "spec.arena.model"
local ricochet = require "ricochet"
local V, V2, Q, Path, Arena = ricochet.Vector3, ricochet.Vector2, ricochet.Quaternion, ricochet.Path, ricochet.Arena
local at, alike, near = support.at, support.alike, support.near
local recorder, column = scenes.recorder, scenes.column

-- The two ways to make a still, solid box.
local BOXES = {
  function(arena, center, size, rotation) arena:AddObstacle("Box" .. #arena:Walls(), center, size, rotation) end,
  function(arena, center, size, rotation)
    arena:AddTarget { position = center, size = size, rotation = rotation, solid = true }
  end,
}

local function toFloat32(number)
  local split = number * (2 ^ 29 + 1)
  return split - (split - number)
end

describe("a solid", function()
  it("bounces the bullets of its layers, names itself in place of a wall, and is never hit", function()
    local arena, events, record = Arena.New(), recorder()
    local parts = { { position = V(0, 5, 0), radius = 1 }, { radius = 1 } }
    local peg = arena:AddTarget { position = V(5, 0, 0), parts = parts, solid = true, layers = 2, data = "peg" }
    local ball = arena:Fire(arena:Define { onBounce = record, onHit = error }, V(0, 0.6, 0), V(1, 0, 0))
    local ghost = arena:Fire(arena:Define { onBounce = error, onHit = error, mask = 1 }, V.zero, V(1, 0, 0))
    arena:Fire(arena:Define { maxBounces = 0, onEnd = record }, V.zero, V(0.5, 0, 0))
    arena:Step(10)
    local bounce, ending = support.unpack(events)
    assert.same({ peg, "peg", 2 }, { bounce.target, bounce.targetData, bounce.part, bounce.wall })
    assert.same({ "bounces", peg, "peg", 2 }, { ending.reason, ending.target, ending.targetData, ending.part })
    near(bounce.time, 4.2)
    at(bounce.normal, { -0.8, 0.6, 0 })
    at(arena:Velocity(ball), { -0.28, 0.96, 0 })
    at(arena:Position(ghost), { 10, 0, 0 })
  end)

  it("that is an obstacle stops every bullet, and names itself at the end", function()
    local arena, events, record = Arena.New(), recorder()
    arena:AddObstacle("Rock", V(5, 0, 0), V(2, 2, 2))
    arena:Fire(arena:Define { mask = 0, maxBounces = 0, onEnd = record }, V.zero, V.right)
    arena:Step(9)
    assert.same({ "bounces", "Rock", 4 }, { events[1].reason, events[1].wall, events[1].time })
  end)

  it("turns Predict, which passes through other targets", function()
    local arena = Arena.New()
    arena:AddTarget { position = V(2, 0, 0), radius = 1 }
    arena:AddTarget { position = V(10, 0, 0), velocity = V.left, radius = 1, solid = true }
    local points = arena:Predict(arena:Define {}, V.zero, V(2, 0, 0), 4)
    assert.equal(3, #points)
    at(points[2], { 6, 0, 0 })
    at(points[3], { 2, 0, 0 })
  end)

  it("may be one of far more than 4,096", function()
    local arena, events, record = scenes.screen(), recorder()
    for i = 0, 9999 do
      arena:AddObstacle("Tile" .. i, V(i % 100, -math.floor(i / 100), 0), V.one)
    end
    local function dig(bounce)
      record(bounce)
      arena:RemoveWall(bounce.wall)
    end
    arena:Fire(arena:Define { gravity = V(0, -10, 0), onBounce = dig, maxBounces = 3 }, V(42, 1, 0), V.zero)
    arena:Step(9)
    assert.same({ "Tile42", "Tile142", "Tile242" }, column(events, "wall"))
  end)
end)

describe("in random levels of round, turned, touching and moving solids", function()
  local function newLevel(random, flat, motions)
    local corner, solids = V(9, flat and 0 or 5, 9), {}
    local arena = Arena.New { min = -corner, max = corner }
    for i = 1, 6 do
      solids[i] = model.randomTarget(random, random.pick(motions), flat and 8 or 5, flat)
    end
    for x = -2, 2, 2 do
      table.insert(solids, { options = { position = V(x, 0, 3), size = V(2, 2, 2) } })
    end
    for _, solid in ipairs(solids) do
      solid.options.solid = true
      scenes.addModelled(arena, solid)
    end
    local function clearance(point)
      local least = math.huge
      for _, solid in ipairs(solids) do
        least = math.min(least, (model.distance(solid, point, arena:Time())))
      end
      return least
    end
    local function fire(kind)
      local from
      repeat
        from = V.Scale(random.vector(0.9), corner)
      until clearance(from) > 0
      local velocity = model.randomPoint(random, 25, flat)
      arena:Fire(kind, from, velocity, model.length(velocity))
    end
    return arena, solids, clearance, fire
  end

  it("no centre ever enters one", function()
    local bounces = 0
    for seed = 1, 16 do
      local random = support.random(seed)
      local arena, _, clearance, fire = newLevel(random, seed % 2 == 0, { "still", "straight", "Line", "Bezier" })
      local function check(point) assert(clearance(point) > -1e-6, "seed " .. seed) end
      for _ = 1, 8 do
        fire(arena:Define {
          radius = random.pick { 0, 0.1, 0.6 },
          bounciness = random.pick { 1, 1, 0.5, 0 },
          gravity = random.pick { V.zero, V(0, -10, -10) },
          angularVelocity = random.pick { V.zero, V.zero, V(0, 100, 0) },
          maxBounces = 60,
          onBounce = function(bounce)
            bounces = bounces + (bounce.target and 1 or 0)
            check(bounce.position)
          end,
        })
      end
      for _ = 1, 50 do
        arena:Step(random.number(0, 0.1))
        for _, x, y, z in arena:Bullets() do
          check { x = x, y = y, z = z }
        end
      end
    end
    assert.is_true(bounces > 200)
  end)

  it("a bounce off a still one is on its surface, and keeps the speed", function()
    local bounces = 0
    for seed = 1, 16 do
      local random = support.random(seed)
      local arena, solids, clearance, fire = newLevel(random, seed % 2 == 0, { "still" })
      local radius = random.pick { 0, 0.3 }
      local function onBounce(bounce)
        near(bounce.velocity.magnitude, bounce.data)
        near(bounce.normal.magnitude, 1)
        if not bounce.target then return end
        bounces = bounces + 1
        assert(model.distance(solids[bounce.target], bounce.position, 0) < radius + 1e-6, "seed " .. seed)
        assert(clearance(bounce.position) > -1e-6, "seed " .. seed)
      end
      local kind = arena:Define { radius = radius, onBounce = onBounce, onEnd = error }
      for _ = 1, 8 do
        fire(kind)
      end
      arena:Step(4)
    end
    assert.is_true(bounces > 300)
  end)
end)

describe("a moving solid", function()
  it("returns every ball at the same speed, at any frame rate and however it is moved", function()
    for _, hertz in ipairs { 2, 30, 144 } do
      for _, motion in ipairs { { velocity = V(3, 4, 0) }, { path = Path.Line({ V.zero, V(6, 8, 0) }, 2) }, {} } do
        local arena = scenes.screen()
        motion.position, motion.size, motion.solid = V.zero, V(20, 0.1, 1), true
        local paddle, kind = arena:AddTarget(motion), arena:Define { radius = 0.05 }
        arena:Step(0)
        for i = 1, 30 do
          arena:Fire(kind, V(i / 10, 1 + i / 7, 0), V(0, -3 * i, 0), i)
        end
        for frame = 1, hertz do
          if not (motion.velocity or motion.path) then arena:MoveTarget(paddle, V(3, 4, 0) * (frame / hertz)) end
          arena:StepTo(frame / hertz)
        end
        assert.equal(30, arena:Count())
        for _, _, _, _, vx, vy, _, i in arena:Bullets() do
          at(V(vx, vy, 0), { 0, 3 * i + 8, 0 }, 1e-6)
        end
      end
    end
  end)

  it("that turns strikes at twice the speed of the point that meets the ball", function()
    for _, reach in ipairs { 2, 5 } do
      local arena, events, record = scenes.screen(), recorder()
      local bat = arena:AddTarget { position = V.zero, size = V(12, 0, 0), radius = 0.2, solid = true }
      arena:Fire(arena:Define { onBounce = record }, Q.Euler(0, 0, 30) * V(reach, 0.2, 0), V.zero)
      arena:Step(1)
      arena:MoveTarget(bat, V.zero, Q.Euler(0, 0, 60))
      arena:Step(1)
      near(events[1].time, 1.5, 0.003)
      alike(events[1].velocity, Q.Euler(0, 0, 30) * V(0, 2 * reach * math.rad(60), 0), 0.03 * reach)
    end
  end)

  local function checkCrush(options)
    for _, addAnvil in ipairs {
      function(arena) arena:AddWall("Anvil", V.zero, V.right) end,
      function(arena) arena:AddObstacle("Anvil", V(-1, 0, 0), V(2, 9, 9)) end,
      function(arena)
        arena:AddTarget { position = V(-3, 0, 0), velocity = V.right, size = V(2, 9, 9), solid = true }
      end,
    } do
      local arena, events, record = Arena.New(), recorder()
      addAnvil(arena)
      arena:AddTarget { position = V(5, 0, 0), velocity = V(-2, 0, 0), size = V(2, 9, 9), solid = true }
      options.onEnd = record
      arena:Fire(arena:Define(options), V(1, 0, 0), V.zero)
      arena:Step(3)
      assert.same({ "crushed" }, column(events, "reason"))
      local closed = 2 - (options.radius or 0)
      assert(events[1].time > closed - 0.1 and events[1].time < 2.001, events[1].time)
    end
  end

  it("crushes a bullet against a wall, a still solid or another that moves", function()
    for _, options in ipairs { {}, { radius = 0.25 }, { radius = 0.25, bounciness = 0 }, { bounciness = 0.5 } } do
      checkCrush(options)
    end
  end)

  it("crushes a point that it pushes along", function() checkCrush { bounciness = 0 } end)

  it("crushes a bullet that rests because it has used up its events", function()
    local arena, events, record = Arena.New(), recorder()
    arena:AddWall("Near", V(0, 0, -0.01), V.forward)
    arena:AddWall("Far", V(0, 0, 0.01), V.back)
    arena:AddTarget { position = V(-2, 0, 0), velocity = V(2, 0, 0), radius = 1, solid = true }
    arena:Fire(arena:Define { onEnd = record }, V.zero, V(0, 0, 1e6))
    arena:Step(2)
    assert.same({ "crushed" }, column(events, "reason"))
    support.near(events[1].time, 0.5, 1e-4)
  end)

  it("lets a ball fly out from under it, however fast both go", function()
    for _, pace in ipairs { 0.01, 1, 100 } do
      local arena = Arena.New()
      arena:AddWall("Floor", V.zero, V.up)
      arena:AddTarget { position = V(0, 3.5, 0), velocity = V(0, -100, 0) * pace, size = V(4, 1, 4), solid = true }
      local id = arena:Fire(arena:Define { radius = 0.25 }, V(1, 2, 0), V(120, 0, 0) * pace)
      arena:Step(0.05 / pace)
      assert(arena:Position(id).x > 2)
    end
  end)
end)

describe("a box", function()
  it("with no depth keeps a 2D game's bullets in their plane, and in their room", function()
    for seed = 1, 10 do
      local random, arena = support.random(seed), Arena.New()
      for i, side in ipairs { V2(5, 0), V2(-5, 0), V2(0, 5), V2(0, -5) } do
        arena:AddObstacle("Side" .. i, side, side.x == 0 and V2(11, 1) or V2(1, 11))
      end
      arena:AddObstacle("Diamond", V2(2, 2), V2(1, 1), Q.Euler(0, 0, random.number(0, 90)))
      local kind = arena:Define { radius = random.pick { 0, 0.3 } }
      for _ = 1, 10 do
        arena:Fire(kind, V2(-1, 0), V2(random.number(-30, 30), random.number(-30, 30)))
      end
      arena:Step(10)
      assert.equal(10, arena:Count())
      for _, x, y, z in arena:Bullets() do
        assert(z == 0 and math.max(math.abs(x), math.abs(y)) <= 4.5, "seed " .. seed)
      end
    end
  end)

  it("stops a shot and a Cast that begin with their radius in it, and lets one leave", function()
    for _, addBox in ipairs(BOXES) do
      for _, gap in ipairs { 0.49, 0.2, 1e-6 } do
        local arena, from = Arena.New(), V(1 - gap, 0, 0)
        addBox(arena, V(2, 0, 0), V(2, 9, 9))
        local into = arena:Fire(arena:Define { radius = 0.5 }, from, V(50, 1, 0))
        local away = arena:Fire(arena:Define { radius = 0.5, onBounce = error }, from, V(-50, 1, 0))
        arena:Step(1)
        at(arena:Velocity(into), { -50, 1, 0 })
        at(arena:Velocity(away), { -50, 1, 0 })
        assert.is_true(select(2, arena:Cast(from, V(9, 0, 0), 0.5)).x <= 1)
      end
    end
  end)

  it("is met at its true edges and corners", function()
    local half, turn = math.sqrt(0.5), Q.Euler(20, 50, 70)
    for _, addBox in ipairs(BOXES) do
      for _, case in ipairs {
        { from = V(9, 1.6, 0), velocity = V.left, normal = V(0.8, 0.6, 0), corner = V(1, 1, 0) },
        { from = V(9, 1.48, 1.64), velocity = V.left, normal = V(0.6, 0.48, 0.64), corner = V.one },
        { from = V(1.9, 1.9, 0), velocity = V(-1, -1, 0), normal = V(half, half, 0), corner = V(1, 1, 0) },
        { from = V(6.8, -3.2, 0), velocity = V(-1, 1, 0) },
        { from = V(1.9, 1.9, 0), velocity = V(1, -0.1, 0) },
      } do
        local arena, events, record = Arena.New(), recorder()
        addBox(arena, V.zero, V(2, 2, 2), turn)
        arena:Fire(arena:Define { radius = 1, onBounce = record }, turn * case.from, turn * case.velocity)
        arena:Step(20)
        assert.equal(case.normal and 1 or 0, #events)
        if case.normal then
          alike(events[1].normal, turn * case.normal, 1e-6)
          alike(events[1].position, turn * (case.corner + case.normal), 1e-6)
        end
      end
    end
  end)

  it("that is also a target is hit whenever it is bounced off", function()
    local random, arena, hits, bounces = support.random(1), scenes.screen(), {}, {}
    arena:AddObstacle("Brick", V.zero, V(2, 1, 1))
    arena:AddTarget { position = V.zero, size = V(2, 1, 1) }
    local kind = arena:Define {
      radius = 0.5,
      pierce = 9,
      onHit = function(hit) hits[hit.bullet] = true end,
      onBounce = function(bounce) bounces[bounce.bullet] = true end,
    }
    for _ = 1, 300 do
      local from = Q.Euler(0, 0, random.number(0, 360)) * V(6, 0, 0)
      arena:Fire(kind, from, V.Clone(random.vector(2)) - from)
    end
    arena:Step(2)
    assert.is_not_nil(next(bounces))
    assert.same(bounces, hits)
  end)
end)

describe("touching tiles", function()
  it("let out a bullet that starts inside, through every seam", function()
    for _, addBox in ipairs(BOXES) do
      for _, radius in ipairs { 0, 0.3 } do
        local arena, events, record = Arena.New(), recorder()
        for x = 0, 5 do
          addBox(arena, V(x, 0, 0), V.one)
        end
        addBox(arena, V(9, 0, 0), V.one)
        arena:Fire(arena:Define { radius = radius, onBounce = record }, V(0.1, 0.1, 0), V.right)
        arena:Step(12)
        assert.equal(2, #events)
        at(events[1].position, { 8.5 - radius, 0.1, 0 })
        at(events[2].position, { 5.5 + radius, 0.1, 0 })
      end
    end
  end)

  it("have no crack or seam after their coordinates went through 32-bit floats", function()
    for _, addBox in ipairs(BOXES) do
      for _, origin in ipairs { 0, 77.7, 3000.1 } do
        local arena, pitch, cracks = scenes.screen(), 0.7, 0
        local size, shots = toFloat32(pitch), {}
        local function center(i) return toFloat32(origin + i * pitch) end
        for i = 0, 20 do
          addBox(arena, V(center(i), -size / 2, 0), V.one * size)
        end
        for i = 1, 20 do
          local seam = (center(i - 1) + center(i)) / 2
          if center(i) - center(i - 1) > size then cracks = cracks + 1 end
          for _, radius in ipairs { 0, 0.2 } do
            for _, vx in ipairs { 0, 3, -0.01 } do
              shots[arena:Fire(arena:Define { radius = radius }, V(seam - vx, 2 + radius, 0), V(vx, -2, 0))] = vx
            end
          end
        end
        arena:Step(2)
        assert.is_true(cracks > 0)
        for id, vx in pairs(shots) do
          at(arena:Velocity(id), { vx, 2, 0 }, 1e-6)
        end
      end
    end
  end)

  it("make few events for a bullet in a gap that fits it but for rounding", function()
    for _, addBox in ipairs(BOXES) do
      for _, slack in ipairs { -1e-15, 0, 1e-16, 1e-15 } do
        local arena, events, record = Arena.New(), recorder()
        addBox(arena, V(-0.4, 0, 0), V(1, 99, 99))
        addBox(arena, V(0.1 + 0.2 + 0.5 + slack, 0, 0), V(1, 99, 99))
        local id = arena:Fire(arena:Define { radius = 0.1, onBounce = record }, V(0.2, 0, 0), V(5, 1, 0))
        arena:Step(2)
        assert(#events <= 501, #events)
        near(arena:Position(id).x, 0.2)
      end
    end
  end)
end)

describe("a bullet that a bounce stops dead", function()
  it("rests even if onBounce removed what it met", function()
    for _, add in ipairs { BOXES[1], BOXES[2], function(arena) arena:AddWall("Wall", V(2, 0, 0), V.left) end } do
      local arena, events, record = Arena.New(), recorder()
      add(arena, V(3, 0, 0), V(2, 2, 2))
      local function remove(e) assert(e.wall and arena:RemoveWall(e.wall) or arena:RemoveTarget(e.target)) end
      arena:Fire(arena:Define { bounciness = 0, onBounce = remove, onRest = record }, V.zero, V.right)
      arena:Step(9)
      assert.same({ 2 }, column(events, "time"))
      at(events[1].position, { 2, 0, 0 })
    end
  end)
end)
