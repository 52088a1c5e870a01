local support, scenes = require "spec.support", require "spec.arena.scenes"
local ricochet = require "ricochet"
local V, Arena = ricochet.Vector3, ricochet.Arena
local at, near = support.at, support.near
local room, recorder, column = scenes.room, scenes.recorder, scenes.column

describe("a timer", function()
  it("calls onTimer once, on time, in flight or at rest, unless the bullet has ended", function()
    local arena, events, record = room(), recorder()
    arena:Step(1)
    arena:Fire(arena:Define { timer = 1.5, onTimer = record }, V(5, 0, 5), V(4, 0, 0), "flying")
    arena:Fire(arena:Define { timer = 2, bounciness = 0, onTimer = record }, V(5, 0, 5), V(9, 0, 0), "resting")
    arena:Fire(arena:Define { timer = 0, onTimer = record }, V(5, 0, 5), V.zero, "prompt")
    arena:Fire(arena:Define { timer = 2, lifetime = 1, onTimer = record }, V(5, 0, 5), V.zero, "ended")
    scenes.stepUnevenly(arena, support.random(1), 9)
    assert.same({ "prompt", "flying", "resting" }, column(events, "data"))
    assert.same({ 1, 2.5, 3 }, column(events, "time"))
    at(events[2].position, { 9, 0, 5 })
    at(events[2].velocity, { -4, 0, 0 })
  end)

  it("can be set again, also from its own handler, and stopped", function()
    local arena, times = Arena.New(), {}
    local function again(event)
      times[#times + 1] = event.time
      arena:SetTimer(event.bullet, 0.5)
    end
    local id = arena:Fire(arena:Define { onTimer = again }, V.zero, V.right)
    arena:Step(1)
    assert.is_true(arena:SetTimer(id, 9) and arena:SetTimer(id, 0.25))
    arena:Step(1.5)
    assert.is_true(arena:SetTimer(id, nil))
    arena:Step(20)
    assert.same({ 1.25, 1.75, 2.25 }, times)
  end)
end)

describe("SetKind", function()
  it("keeps the id, position, velocity and data, and flies on under the new forces", function()
    local arena = Arena.New()
    local falling = arena:Define { gravity = V(0, -10, 0) }
    local id = arena:Fire(arena:Define {}, V.zero, V(3, 0, 0), "Ann")
    arena:Step(1)
    assert.is_true(arena:SetKind(id, falling))
    assert.same({ falling, "Ann" }, { arena:Kind(id), arena:Data(id) })
    arena:Step(1)
    at(arena:Position(id), { 6, -5, 0 })
  end)

  it("keeps the heading of a bullet that has stopped", function()
    local arena = Arena.New()
    local id = arena:Fire(arena:Define { acceleration = -5 }, V.zero, V(0, 3, -4))
    arena:Step(3)
    arena:SetKind(id, arena:Define {})
    arena:Step(1)
    arena:SetKind(id, arena:Define { acceleration = 10 })
    arena:Step(1)
    at(arena:Position(id), { 0, 4.5, -6 }, 0.0075)
  end)

  it("keeps the lock", function()
    local arena, events, record = Arena.New(), recorder()
    local boss = arena:AddTarget { position = V(0, 0, 9), radius = 1 }
    local id = arena:Fire(arena:Define { turnRate = 0 }, V.zero, V(5, 0, 0))
    arena:Lock(id, boss)
    arena:Step(1)
    arena:SetKind(id, arena:Define { onHit = record })
    arena:Step(9)
    assert.same({ boss }, column(events, "target"))
  end)

  it("counts the lifetime, timer, bounces and pierce from then", function()
    for _, case in ipairs {
      { { lifetime = 2 }, 3.25 },
      { { timer = 2 }, 3.25 },
      { { maxBounces = 1 }, 2.5 },
      { { pierce = 1 }, 2.6 },
    } do
      local arena, events, record = room(), recorder()
      if case[1].pierce then arena:AddTarget { position = V(8, 0, 5), radius = 1 } end
      case[1].onEnd, case[1].onTimer = record, record
      local old = arena:Define { lifetime = 2, timer = 2, maxBounces = 1, pierce = 2 }
      local id = arena:Fire(old, V(5, 0, 5), V(10, 0, 0))
      arena:Step(1.25)
      arena:SetKind(id, arena:Define(case[1]))
      arena:Step(9)
      assert.equal(1, #events)
      near(events[1].time, case[2])
    end
  end)

  it("in onHit saves a bullet that had no pierce left, without a second hit", function()
    local arena = Arena.New()
    arena:AddTarget { position = V(3, 0, 0), radius = 1 }
    local spent = arena:Define { onHit = error }
    local id = arena:Fire(arena:Define { onHit = function(hit) arena:SetKind(hit.bullet, spent) end }, V.zero, V.right)
    arena:Step(9)
    at(arena:Position(id), { 9, 0, 0 })
  end)
end)

describe("bad timers and kinds", function()
  it("are refused by name, and change nothing", function()
    local arena = room()
    local kind = arena:Define {}
    local id = arena:Fire(kind, V.one, V.one)
    scenes.refusesEach(arena, {
      { "field 'timer': 0 or more expected, got -1", "Define", { timer = -1 } },
      { "field 'onTimer': function expected", "Define", { onTimer = 1 } },
      { "0 or more expected, got -1", "SetTimer", id, -1 },
      { "got nan", "SetTimer", id, 0 / 0 },
      { "kind expected, got no value", "SetKind", id },
      { "kind of this arena expected", "SetKind", id, room():Define {} },
    })
    assert.is_false(arena:SetKind(id + 1, kind) or arena:SetTimer(id + 1, 1))
  end)
end)
