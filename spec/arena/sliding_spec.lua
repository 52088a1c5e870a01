local support, scenes = require "spec.support", require "spec.arena.scenes"
local ricochet = require "ricochet"
local V, Q, Arena = ricochet.Vector3, ricochet.Quaternion, ricochet.Arena
local at, alike, near = support.at, support.alike, support.near
local recorder = scenes.recorder
local GRAVITY = V(0, -10, 0)

-- Each lays a surface through the origin, with its normal along the turned y axis.
local SURFACES = {
  function(arena, turn, name) arena:AddWall(name, V.zero, turn * V.up) end,
  function(arena, turn, name) arena:AddObstacle(name, turn * V.down, V(400, 2, 400), turn) end,
}

-- Also returns the way down it.
local function ramp(degrees, lay)
  local arena, turn = Arena.New(), Q.Euler(0, 0, -degrees)
  lay(arena, turn, "Ramp")
  return arena, turn * V.right
end

describe("a bounce with friction", function()
  it("scales the part across the surface, and takes Coulomb's share of the rest, never reversing it", function()
    for friction, along in pairs { [0] = 6, [0.25] = 4.5, [0.9] = 0.6, [5] = 0 } do
      local arena = ramp(0, SURFACES[1])
      local id = arena:Fire(arena:Define { bounciness = 0.5, friction = friction }, V.up, V(6, -4, 0))
      arena:Step(1)
      at(arena:Velocity(id), { along, 2, 0 })
    end
  end)
end)

describe("a sliding bullet", function()
  it("runs down a ramp as Coulomb says, or is held, and never counts as bouncing", function()
    for _, lay in ipairs(SURFACES) do
      for _, degrees in ipairs { 5, 20, 44, 46, 70, 89 } do
        for _, friction in ipairs { 0, 0.3, 1 } do
          local arena, downhill = ramp(degrees, lay)
          local kind = arena:Define { gravity = GRAVITY, friction = friction, bounciness = 0.5, maxBounces = 0 }
          local id = arena:Fire(kind, V.zero, V.zero)
          arena:Step(2)
          local angle = math.rad(degrees)
          local slid = 20 * math.max(0, math.sin(angle) - friction * math.cos(angle))
          alike(arena:Position(id), downhill * slid, slid / 1000 + 1e-9)
        end
      end
    end
  end)

  it("skids to rest at Coulomb's distance and time, uphill or down", function()
    for _, lay in ipairs(SURFACES) do
      for _, degrees in ipairs { -15, 0, 15 } do
        local events, record = recorder()
        local arena, way = ramp(degrees, lay)
        local kind = arena:Define { gravity = GRAVITY, friction = 0.5, onRest = record, onBounce = error }
        arena:Fire(kind, V.zero, way * 6)
        arena:Step(9)
        local braking = 10 * (0.5 * math.cos(math.rad(degrees)) - math.sin(math.rad(degrees)))
        assert.equal(1, #events)
        near(events[1].time, 6 / braking, 0.003)
        alike(events[1].position, way * (18 / braking), 0.018 / braking)
      end
    end
  end)

  it("without friction given, slides as if it were 1: a grenade does not stick to a steep slope", function()
    for _, lay in ipairs(SURFACES) do
      for _, degrees in ipairs { 10, 40, 50, 75, 89 } do
        for _, bounciness in ipairs { 0, 0.5 } do
          local arena = ramp(degrees, lay)
          local id = arena:Fire(arena:Define { gravity = GRAVITY, bounciness = bounciness }, V(0, 0.2, 0), V.zero)
          arena:Step(4)
          local before, angle = arena:Velocity(id).magnitude, math.rad(degrees)
          arena:Step(1)
          if degrees < 45 then
            at(arena:Velocity(id), { 0, 0, 0 }, 0)
          else
            near(arena:Velocity(id).magnitude - before, 10 * (math.sin(angle) - math.cos(angle)), 0.02)
          end
        end
      end
    end
  end)

  it("that is fully elastic flies on along the floor, as one a hair higher does", function()
    for _, lay in ipairs(SURFACES) do
      for _, radius in ipairs { 0, 0.5 } do
        for _, height in ipairs { 0, 1e-12, 1e-7, 1e-3 } do
          local arena = ramp(0, lay)
          local kind = arena:Define { gravity = GRAVITY, radius = radius }
          local id = arena:Fire(kind, V(0, radius + height, 0), V(7, 0, 0))
          arena:Step(3)
          at(arena:Position(id), { 21, radius, 0 }, 0.002)
        end
      end
    end
  end)

  it("crosses the seams of a tiled floor, and falls off its end", function()
    local arena = Arena.New()
    for x = 0, 9 do
      arena:AddTarget { position = V(x + 0.5, -0.5, 0), size = V.one, solid = true }
    end
    local id = arena:Fire(arena:Define { gravity = GRAVITY, radius = 0.1, onBounce = error }, V(0, 0.1, 0), V(5, 0, 0))
    arena:Step(3)
    at(arena:Position(id), { 15, 0.1 - 5, 0 }, 0.017)
  end)

  it("is carried by a moving solid, once friction has brought it up to speed", function()
    local arena = Arena.New()
    arena:AddTarget { position = V.down, size = V(40, 2, 40), velocity = V(2, 0, 0), solid = true }
    local id = arena:Fire(arena:Define { gravity = GRAVITY, friction = 0.2 }, V.zero, V.zero)
    arena:Step(4)
    at(arena:Position(id), { 7, 0, 0 }, 0.007)
    at(arena:Velocity(id), { 2, 0, 0 }, 0.002)
  end)

  it("that has come to rest is lifted when its solid sets off, and falls when that goes", function()
    local arena = Arena.New()
    local lift = arena:AddTarget { position = V.down, size = V(4, 2, 4), solid = true }
    local id = arena:Fire(arena:Define { gravity = GRAVITY, bounciness = 0, friction = 1 }, V.up, V.zero)
    arena:Step(1)
    arena:SetVelocity(lift, V.up)
    arena:Step(3)
    at(arena:Position(id), { 0, 3, 0 }, 0.003)
    arena:RemoveTarget(lift)
    arena:Step(1)
    at(arena:Position(id), { 0, -1, 0 }, 0.01)
  end)
end)

describe("grenades", function()
  -- Gives how far the grenade comes to rest from each side, nearest first.
  local function dropInFunnel(seed, lay, radius)
    local random, events, record = support.random(seed), recorder()
    local sides, slope, normals = random.integer(2, 6), random.number(55, 80), {}
    local arena = sides == 2 and scenes.screen() or Arena.New()
    for side = 1, sides do
      local aside = sides == 2 and 0 or random.number(-10, 10)
      local turn = Q.Euler(0, 360 * side / sides + aside, 0) * Q.Euler(0, 0, slope)
      lay(arena, turn, "Side" .. side)
      normals[side] = turn * V.up
    end
    local kind = arena:Define {
      gravity = GRAVITY,
      radius = radius,
      bounciness = random.number(0, 0.7),
      friction = random.pick { false, 0.1, 0.3 } or nil,
      onRest = record,
    }
    local id, gaps = arena:Fire(kind, V(0, 6, 0), random.vector(5)), {}
    arena:Step(60)
    assert.equal(1, #events, "seed " .. seed)
    at(arena:Velocity(id), { 0, 0, 0 }, 0)
    for side, normal in ipairs(normals) do
      gaps[side] = V.Dot(arena:Position(id), normal) - radius
    end
    table.sort(gaps)
    return gaps
  end

  it("settle in any crease or funnel, and never on one steep side of it", function()
    for seed = 1, 40 do
      near(dropInFunnel(seed, SURFACES[seed % 2 + 1], 0.2)[2], 0, 1e-3)
      near(dropInFunnel(seed, SURFACES[1], 0)[2], 0, 1e-3)
    end
  end)

  it("rest at the tip of a funnel with no friction, once drag has taken their speed", function()
    for seed = 1, 20 do
      local random, arena, events, record = support.random(seed), Arena.New(), recorder()
      for side = 1, 3 do
        local turn = Q.Euler(random.number(35, 60), 120 * side + random.number(-15, 15), 0)
        SURFACES[1](arena, turn, "Side" .. side)
      end
      local options = { gravity = GRAVITY, drag = 2, friction = 0, bounciness = 0.3, onRest = record }
      options.angularVelocity = V(0, seed % 2 * 90, 0)
      arena:Fire(arena:Define(options), V(0, 5, 0), random.vector(2))
      arena:Step(20)
      assert.equal(1, #events, seed)
      at(events[1].position, { 0, 0, 0 }, 1e-3)
    end
  end)

  it("that are points settle in a funnel of boxes too", function()
    for seed = 1, 40 do
      near(dropInFunnel(seed, SURFACES[2], 0)[2], 0, 1e-3)
    end
  end)

  it("never settle behind a side", function()
    for seed = 1, 60 do
      assert(dropInFunnel(seed, SURFACES[1], seed % 2 * 0.2)[1] > -1e-9, "seed " .. seed)
    end
  end)

  it("settle between two round pegs", function()
    local arena, events, record = scenes.screen(), recorder()
    for x = -1, 1, 2 do
      arena:AddTarget { position = V(x * 1.2, 0, 0), radius = 1, solid = true }
    end
    local kind = arena:Define { gravity = GRAVITY, radius = 0.5, bounciness = 0.3, friction = 0.1, onRest = record }
    arena:Fire(kind, V(0.4, 2, 0), V.zero)
    arena:Step(20)
    assert.equal(1, #events)
    at(events[1].position, { 0, 0.9, 0 }, 0.01)
  end)
end)
