local support, scenes, model = require "spec.support", require "spec.arena.scenes", require "spec.arena.model"
local ricochet = require "ricochet"
local V, Arena = ricochet.Vector3, ricochet.Arena
local at, near = support.at, support.near
local room, recorder, column = scenes.room, scenes.recorder, scenes.column

describe("a late shot", function()
  it("has the events of one fired on time, bit for bit", function()
    local function play(seed, isLate)
      local random, flat, log = support.random(seed), seed % 2 == 0, {}
      local corner = V(9, flat and 0 or 4, 9)
      local arena = Arena.New { min = -corner, max = corner }
      for i = 1, 10 do
        local target = model.randomTarget(random, random.pick { "still", "straight", "Line", "Bezier" }, 6, flat)
        target.options.solid, target.options.data, target.options.loop = i > 8, i, target.route and i % 3 == 0
        scenes.addModelled(arena, target)
      end
      local function note(event) table.insert(log, scenes.describe(event)) end
      local options = random.pick {
        {},
        { gravity = V(0, -10, -5), bounciness = 0.6 },
        { angularVelocity = V(0, 70, 0), drag = 0.2 },
        { acceleration = 9, maxSpeed = 25, lifetime = 2 },
      }
      options.radius, options.pierce, options.timer = random.pick { 0, 0.2 }, random.pick { 0, 99, 99 }, 0.1
      for _, name in ipairs { "onBounce", "onHit", "onRest", "onTimer", "onEnd" } do
        options[name] = note
      end
      local kind, left, delay = arena:Define(options), random.number(0, 1), random.pick { 0.01, 0.15, 2.5 }
      arena:StepTo(isLate and left + delay or left)
      local id = arena:Fire(kind, V.Scale(random.vector(0.9), corner), random.vector(20), nil, isLate and left or nil)
      scenes.stepUnevenly(arena, random, 4)
      note { time = arena:Time(), position = arena:Position(id), velocity = arena:Velocity(id) }
      return log
    end
    local events = 0
    for seed = 1, 80 do
      local onTime = play(seed, false)
      scenes.sameLog(play(seed, true), onTime, "seed " .. seed)
      events = events + #onTime
    end
    assert.is_true(events > 500)
  end)

  it("catches up at the start of the next step, and its events carry their past times", function()
    local arena, events, record = room(), recorder()
    arena:Step(10)
    local id = arena:Fire(arena:Define { onBounce = record }, V(5, 0, 5), V(2, 0, 0), nil, 0)
    assert.same({}, events)
    arena:Step(0)
    assert.same({ 2.5, 7.5 }, column(events, "time"))
    assert.equal(10, arena:Time())
    at(arena:Position(id), { 5, 0, 5 })
  end)

  it("meets nothing that has gone, and nothing before it was added", function()
    local arena, events, record = Arena.New(), recorder()
    local gone = arena:AddTarget { position = V(2, 0, 0), radius = 0.5 }
    arena:AddWall("Gone", V(3, 0, 0), V.left)
    arena:Step(7)
    arena:RemoveTarget(gone)
    arena:RemoveWall "Gone"
    arena:AddTarget { position = V(4, 0, 0), radius = 0.5, data = "passed" }
    arena:AddObstacle("Passed", V(5.5, 0, 0), V.one)
    arena:AddTarget { position = V(8, 0, 0), radius = 0.5, data = "ahead" }
    arena:AddWall("Behind", V(0, 0, 1), V.back)
    arena:Step(2)
    arena:Fire(arena:Define { onHit = record, onBounce = error }, V.zero, V.right, nil, 0)
    arena:Step(0)
    assert.same({ "ahead" }, column(events, "targetData"))
    near(events[1].time, 7.5)
  end)

  it("meets a target where its present motion had it then", function()
    local arena, events, record = Arena.New(), recorder()
    local fish = arena:AddTarget { position = V(5, 0, 3), radius = 1 }
    arena:Step(4)
    arena:SetVelocity(fish, V(0, 0, 1))
    arena:Step(1)
    arena:Fire(arena:Define { onHit = record }, V.zero, V(4, 0, 0), nil, 0)
    arena:Step(0)
    near(events[1].time, 1)
  end)

  it("meets a fish that has since left the room, though another's handler changes that fish", function()
    local arena, events, record = room(), recorder()
    local fish = arena:AddTarget { position = V(8, 0, 5), velocity = V(4, 0, 0), radius = 0.5 }
    arena:AddTarget { position = V(1, 0, 2), radius = 0.5 }
    arena:Step(1)
    arena:Fire(arena:Define { onHit = function() arena:SetRate(fish, 3) end }, V(1, 0, 1), V(0, 0, 20), nil, 0.5)
    arena:Fire(arena:Define { onHit = record }, V(9, 0, 2.5), V(0, 0, 8), nil, 0.5)
    arena:Step(0.1)
    near(events[1].time, 0.75) -- the fish is then at 12 - 12 * 0.25
  end)

  it("takes a change to itself from the event, while any other counts from now", function()
    local arena, shard = room(), nil
    local plain = arena:Define {}
    local bystander = arena:Fire(plain, V(1, 0, 1), V(1, 0, 0))
    local function onBounce(bounce)
      arena:SetVelocity(bounce.bullet, V(-1, 0, 0))
      arena:SetVelocity(bystander, V(0, 0, 1))
      shard = arena:Fire(plain, V(5, 0, 5), V(0, 0, 1))
    end
    arena:Step(3)
    local id = arena:Fire(arena:Define { onBounce = onBounce }, V(5, 0, 9), V(5, 0, 0), nil, 0)
    arena:Step(1)
    at(arena:Position(id), { 7, 0, 9 })
    at(arena:Position(bystander), { 4, 0, 2 })
    at(arena:Position(shard), { 5, 0, 6 })
  end)

  it("is refused from the future, or from over 10 seconds ago", function()
    local arena = room()
    local kind = arena:Define {}
    arena:Step(12)
    scenes.refusesEach(arena, {
      { "a time from 2 to 12 expected, got 12.5", "Fire", kind, V.one, V.one, "Ann", 12.5 },
      { "a time from 2 to 12 expected, got 1.5", "Fire", kind, V.one, V.one, "Ann", 1.5 },
      { "finite number expected, got nan", "Fire", kind, V.one, V.one, "Ann", 0 / 0 },
      { "number expected, got table", "Fire", kind, V.one, V.one, "Ann", {} },
    })
  end)
end)
