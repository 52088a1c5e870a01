local support, scenes, model = require "spec.support", require "spec.arena.scenes", require "spec.arena.model"
local ricochet = require "ricochet"
local V, Q, Arena = ricochet.Vector3, ricochet.Quaternion, ricochet.Arena
local at, alike, near = support.at, support.alike, support.near
local room, recorder = scenes.room, scenes.recorder

-- Of the distance flown.
local ACCURACY = 0.001

local function launch(options, velocity)
  local arena = Arena.New()
  return arena, arena:Fire(arena:Define(options), V.zero, velocity)
end

local function randomForces(random)
  local function maybe(value) return random.pick { value, false } or nil end
  return {
    gravity = maybe(random.vector(10)),
    acceleration = maybe(random.number(-1, 15)),
    drag = maybe(random.number(0, 1.5)),
    angularVelocity = maybe(random.vector(200)),
    minSpeed = random.number(1, 8),
    maxSpeed = maybe(random.number(8, 25)),
  }
end

describe("closed forms", function()
  it("hold for a circle, lap after lap, from the gentlest turn to the tightest", function()
    for _, degrees in ipairs { 1, 90, -720, 36000 } do
      local arena, id = launch({ angularVelocity = V(0, 0, degrees) }, V(10, 0, 0))
      local turning = math.rad(degrees)
      for _, time in ipairs { 0.003, 0.4, 1.7, 9.001 } do
        arena:StepTo(time)
        local angle, radius = turning * time, 10 / turning
        at(arena:Position(id), { radius * math.sin(angle), radius * (1 - math.cos(angle)), 0 }, ACCURACY * 10 * time)
        near(arena:Velocity(id).magnitude, 10, 0.01)
      end
    end
  end)

  it("hold for a helix, which turns the way AngleAxis does", function()
    local axis, velocity = V(1, 2, -2) / 3, V(3, 0, 9)
    local arena, id = launch({ angularVelocity = axis * 100 }, velocity)
    arena:Step(1.3)
    alike(arena:Velocity(id), Q.AngleAxis(130, axis) * velocity, 0.01)
    near(V.Dot(arena:Position(id), axis), V.Dot(velocity, axis) * 1.3, 0.01)
  end)

  it("hold for exponential decay, and for a terminal speed", function()
    for _, drag in ipairs { 0.01, 1, 30, 1000 } do
      local coasting, id = launch({ drag = drag }, V(20, 0, 0))
      local falling = launch({ drag = drag, gravity = V(0, -10, 0) }, V.zero)
      for _, time in ipairs { 0.002, 0.3, 2, 30 } do
        coasting:StepTo(time)
        falling:StepTo(time)
        local lasted = (1 - math.exp(-drag * time)) / drag
        local fallen = 10 / drag * (time - lasted)
        near(coasting:Position(id).x, 20 * lasted, ACCURACY * 20 * lasted)
        near(coasting:Velocity(id).x, 20 * math.exp(-drag * time), 0.02)
        near(falling:Position(id).y, -fallen, ACCURACY * fallen)
      end
    end
  end)

  it("hold for speeding up to a limit, and braking to one or to a stop", function()
    for _, case in ipairs {
      { { acceleration = 4 }, flown = 100, speed = 30 },
      { { acceleration = 4, maxSpeed = 18 }, flown = 82, speed = 18 },
      { { acceleration = -4, minSpeed = 2 }, flown = 18, speed = 2 },
      { { acceleration = -4 }, flown = 12.5, speed = 0 },
    } do
      local heading = V(0.6, 0, -0.8)
      local arena, id = launch(case[1], heading * 10)
      arena:Step(5)
      alike(arena:Position(id), heading * case.flown, ACCURACY * case.flown)
      alike(arena:Velocity(id), heading * case.speed, 0.01)
    end
  end)
end)

describe("mixed forces", function()
  local function checkFlight(random, forces, steps, label)
    local velocity = random.vector(20)
    local arena, id = launch(forces, velocity)
    scenes.stepUnevenly(arena, random, 2)
    local position, _, flown = model.fly(forces, V.zero, velocity, 2, steps)
    local miss = model.apart(arena:Position(id), position) / flown
    assert(miss <= ACCURACY, ("%s: off by %g"):format(label, miss))
  end

  it("stay within 0.1% of a fine integration", function()
    for seed = 1, 40 do
      local random = support.random(seed)
      local forces = randomForces(random)
      forces.minSpeed, forces.maxSpeed = nil, nil
      checkFlight(random, forces, 1000, "seed " .. seed)
    end
  end)

  it("stay as close while they meet and leave their speed limits", function()
    local seeds = { 211 } -- strong thrust holds this one at its limit, under weak gravity
    for seed = 1, 60 do
      seeds[#seeds + 1] = seed
    end
    for _, seed in ipairs(seeds) do
      local random = support.random(seed)
      checkFlight(random, randomForces(random), 2000, "seed " .. seed)
    end
  end)

  it("never take a bullet out of a convex arena, into an obstacle or past its speed limits", function()
    local bounces = 0
    for seed = 1, 20 do
      local random = support.random(seed)
      local arena, clearance = scenes.convex(random, seed % 4)
      local options = randomForces(random)
      options.radius, options.bounciness = random.pick { 0, 0.4 }, random.pick { 1, 1, 0.5 }
      options.friction = random.pick { false, 0.3 } or nil
      function options.onBounce(bounce)
        bounces = bounces + 1
        near(clearance(bounce.position, options.radius), 0, 1e-6)
      end
      local kind = arena:Define(options)
      for _ = 1, 6 do
        arena:Fire(kind, scenes.clearPoint(random, clearance, options.radius), random.vector(40))
      end
      for _ = 1, 30 do
        arena:Step(random.number(0, 0.2))
        for _, x, y, z, vx, vy, vz in arena:Bullets() do
          assert(clearance(V(x, y, z), options.radius) > -1e-6, "seed " .. seed)
          assert(V(vx, vy, vz).magnitude <= (options.maxSpeed or math.huge) * 1.01, "seed " .. seed)
        end
      end
    end
    assert.is_true(bounces > 200)
  end)

  it("are followed by Predict, through the very bounces of a fired bullet", function()
    for seed = 1, 10 do
      local random, events, record = support.random(seed), recorder()
      local arena, options = Arena.New { min = V.one * -4, max = V.one * 4 }, randomForces(random)
      options.onBounce = record
      local kind, velocity = arena:Define(options), V(12, 3, 5)
      local points, id, passed = arena:Predict(kind, V.zero, velocity, 2), arena:Fire(kind, V.zero, velocity), 0
      arena:Step(2)
      for _, point in ipairs(points) do
        if events[passed + 1] and model.apart(point, events[passed + 1].position) < 1e-9 then passed = passed + 1 end
      end
      assert.is_true(#events > 0)
      assert.equal(#events, passed)
      alike(points[#points], arena:Position(id))
    end
  end)
end)

describe("speed", function()
  it("is held between its limits at firing, by SetVelocity and after a bounce", function()
    local arena = room()
    local kind = arena:Define { minSpeed = 4, maxSpeed = 5, bounciness = 0.1 }
    local slow, fast = arena:Fire(kind, V(9, 0, 5), V(1, 0, 0)), arena:Fire(kind, V(1, 0, 1), V(30, 0, 40))
    at(arena:Velocity(slow), { 4, 0, 0 })
    at(arena:Velocity(fast), { 3, 0, 4 })
    arena:SetVelocity(fast, V(0, 0, 99))
    arena:Step(1)
    at(arena:Position(slow), { 7, 0, 5 })
    at(arena:Position(fast), { 1, 0, 6 })
  end)

  it("stays finite for a bullet that speeds up for ever", function()
    for _, options in ipairs { { acceleration = 1e9 }, { gravity = V(1e9, 0, 0), acceleration = 1e9 } } do
      local arena, id = launch(options, V.right)
      for _ = 1, 10 do
        arena:Step(60)
      end
      near(arena:Velocity(id).x / 1e9, 1, ACCURACY)
      near(arena:Position(id).x / 600e9, 1, 0.01)
    end
  end)
end)

describe("forces that make no sense", function()
  it("are refused by name, and change nothing", function()
    local arena = room()
    scenes.refusesEach(arena, {
      { "field 'drag': number from 0 to 1000 expected, got -1", "Define", { drag = -1 } },
      { "field 'drag': number from 0 to 1000 expected, got 1001", "Define", { drag = 1001 } },
      { "field 'friction': number from 0", "Define", { friction = -0.1 } },
      { "field 'minSpeed': number from 0", "Define", { minSpeed = -1 } },
      { "field 'maxSpeed': 0 or more expected, got -1", "Define", { maxSpeed = -1 } },
      { "minSpeed (3) is above maxSpeed (2)", "Define", { minSpeed = 3, maxSpeed = 2 } },
      { "field 'acceleration': number from", "Define", { acceleration = -2e9 } },
      { "field 'acceleration': finite number expected", "Define", { acceleration = 0 / 0 } },
      { "field 'angularVelocity': at most 36000 degrees", "Define", { angularVelocity = V(3e4, 3e4, 0) } },
      { "field 'angularVelocity': Vector3 expected, got number", "Define", { angularVelocity = 90 } },
    })
    assert.equal(1, arena:Define({}).number)
  end)
end)
