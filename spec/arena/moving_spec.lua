local support, scenes, model = require "spec.support", require "spec.arena.scenes", require "spec.arena.model"
local ricochet = require "ricochet"
local V, Q, Path, Arena = ricochet.Vector3, ricochet.Quaternion, ricochet.Path, ricochet.Arena
local at, alike, near = support.at, support.alike, support.near
local recorder, column = scenes.recorder, scenes.column

local EAST = Path.Line({ V.zero, V(8, 0, 0) }, 4)

describe("a target on a path", function()
  it("is where the model has it, whatever its offset, start, rate and loop", function()
    for seed = 1, 8 do
      local random, arena, targets = support.random(seed), scenes.field(seed % 2 == 0), {}
      for i = 1, 12 do
        targets[i] = model.randomTarget(random, random.pick { "Line", "Bezier" }, 5, seed % 2 == 0)
        targets[i].options.loop = i % 2 == 0
        scenes.addModelled(arena, targets[i])
      end
      for _ = 1, 12 do
        arena:Step(random.number(0, 1))
        for id, target in ipairs(targets) do
          local now, soon = model.place(target, arena:Time()), model.place(target, arena:Time() + 1e-7)
          alike(arena:Position(id), now)
          alike(arena:Velocity(id), (V.Clone(soon) - now) / 1e-7, 1e-4)
        end
      end
    end
  end)

  it("arrives once, at the exact time, and stays; one that loops never arrives", function()
    local events, record = recorder()
    local arena = Arena.New { onArrive = record }
    arena:Step(1)
    local slow = arena:AddTarget { path = EAST, radius = 1, position = V.up, rate = 0.5, data = "slow" }
    local early = arena:AddTarget { path = EAST, radius = 1, start = -1, data = "early" }
    arena:AddTarget { path = EAST, radius = 1, loop = true }
    arena:RemoveTarget(arena:AddTarget { path = EAST, radius = 1 })
    scenes.stepUnevenly(arena, support.random(1), 20)
    assert.same({ early, slow }, column(events, "target"))
    assert.same({ "early", "slow" }, column(events, "targetData"))
    assert.same({ 3, 9 }, column(events, "time"))
    assert.equal(arena, events[2].arena)
    at(events[2].position, { 8, 1, 0 })
    at(arena:Position(slow), { 8, 1, 0 })
    at(arena:Velocity(slow), { 0, 0, 0 })
  end)

  it("can be sent on from onArrive, losing no time", function()
    local north = Path.Line({ V(8, 0, 0), V(8, 0, 9) }, 9)
    local arena = Arena.New { onArrive = function(event) event.arena:Follow(event.target, north) end }
    local fish = arena:AddTarget { path = EAST, radius = 1 }
    arena:Step(6)
    at(arena:Position(fish), { 8, 0, 2 })
  end)

  it("freezes and goes on from where it is", function()
    local events, record = recorder()
    local arena = Arena.New { onArrive = record }
    local fish = arena:AddTarget { path = EAST, radius = 1 }
    arena:Step(1)
    assert.is_true(arena:SetRate(fish, 0))
    arena:Step(10)
    at(arena:Position(fish), { 2, 0, 0 })
    at(arena:Velocity(fish), { 0, 0, 0 })
    arena:SetRate(fish, 3)
    arena:Step(0.5)
    at(arena:Position(fish), { 5, 0, 0 })
    at(arena:Velocity(fish), { 6, 0, 0 })
    arena:Step(1)
    near(events[1].time, 12)
  end)

  it("takes a new path with its options at once", function()
    local arena = Arena.New()
    local fish = arena:AddTarget { position = V.one, velocity = V.up, radius = 1 }
    arena:Step(2)
    assert.is_true(arena:Follow(fish, EAST, { position = V(0, 0, 3), start = 1, rate = 2, loop = true, nose = V.back }))
    at(arena:Position(fish), { 4, 0, 3 })
    arena:Step(1.5)
    at(arena:Position(fish), { 2, 0, 3 })
    at(arena:Rotation(fish) * V.back, { 1, 0, 0 })
  end)

  it("leaves it for SetVelocity or SetPosition, and never arrives", function()
    local events, record = recorder()
    local arena = Arena.New { onArrive = record }
    local pushed, put = arena:AddTarget { path = EAST, radius = 1 }, arena:AddTarget { path = EAST, radius = 1 }
    local drifting = arena:AddTarget { position = V.zero, velocity = V.right, radius = 1 }
    arena:Step(1)
    arena:SetVelocity(pushed, V.up)
    arena:SetPosition(put, V(0, 0, 7))
    arena:SetPosition(drifting, V(0, 0, 7))
    arena:Step(5)
    at(arena:Position(pushed), { 2, 5, 0 })
    at(arena:Position(put), { 0, 0, 7 })
    at(arena:Position(drifting), { 5, 0, 7 })
    assert.same({}, events)
  end)

  it("keeps its path alive", function()
    local arena = Arena.New()
    local fish = arena:AddTarget { path = Path.Line({ V.zero, V(0, 6, 0) }, 3), radius = 1 }
    arena = arena:Clone()
    collectgarbage()
    collectgarbage()
    for _ = 1, 50 do
      Path.Line({ V.one, V.right }, 3)
    end
    arena:Step(1)
    at(arena:Position(fish), { 0, 2, 0 })
  end)
end)

describe("a target's nose", function()
  it("points along the path, and the target stays upright", function()
    local points = { V.zero, V(9, 2, 0), V(9, -3, 9), V(-4, 1, 9) }
    for _, nose in ipairs { V.forward, V.right, V(-2, 0, -2) } do
      local arena = Arena.New()
      local fish = arena:AddTarget { path = Path.Bezier(points, 1), size = V.one, nose = nose }
      for time = 0, 1, 1 / 16 do
        arena:StepTo(time)
        local _, heading = model.bezier(points, time)
        local rotation = arena:Rotation(fish)
        alike(rotation * nose.normalized, V.Normalize(heading))
        near((rotation * V.Cross(V.up, nose)).y, 0)
        assert((rotation * V.up).y > 0)
      end
    end
  end)

  it("turns only within a flat arena's plane, so a sprite is never flipped over", function()
    local arena, points = scenes.screen(), { V.zero, V(9, 0, 0), V(9, 9, 0), V(-9, 9, 0) }
    local fish = arena:AddTarget { path = Path.Bezier(points, 1), size = V.one, nose = V.right }
    for time = 0, 1, 1 / 16 do
      arena:StepTo(time)
      local _, heading = model.bezier(points, time)
      alike(arena:Rotation(fish) * V.right, V.Normalize(heading))
      at(arena:Rotation(fish) * V.forward, { 0, 0, 1 })
    end
  end)

  it("holds its way through a pause and after the end; without one the target does not turn", function()
    local arena, stop, tilt = Arena.New(), V(8, 0, 0), Q.Euler(10, 20, 30)
    local path = Path.Join { EAST, Path.Bezier({ stop, stop }, 2) }
    local fish = arena:AddTarget { path = path, size = V.one, nose = V.forward }
    local crate = arena:AddTarget { path = path, size = V.one, rotation = tilt }
    for _, time in ipairs { 1, 5, 9 } do
      arena:StepTo(time)
      at(arena:Rotation(fish) * V.forward, { 1, 0, 0 })
      alike(arena:Rotation(crate, Q()), tilt)
    end
  end)
end)

describe("MoveTarget", function()
  it("shows the destination at once, glides there during the next step, and stays", function()
    local arena, midway = Arena.New(), {}
    local player = arena:AddTarget { position = V.zero, size = V.one }
    local function look() midway = { arena:Position(player), arena:Velocity(player), arena:Rotation(player) } end
    arena:Fire(arena:Define { timer = 2, onTimer = look }, V(0, 50, 0), V.zero)
    arena:Step(1)
    arena:MoveTarget(player, V(8, 0, 0), Q.Euler(0, 80, 0))
    at(arena:Position(player), { 8, 0, 0 })
    assert.same({ player }, arena:OverlapSphere(V(8, 0, 0), 0))
    arena:Step(2)
    at(midway[1], { 4, 0, 0 })
    at(midway[2], { 4, 0, 0 })
    near(Q.Angle(midway[3], Q.Euler(0, 40, 0)), 0, 1e-3)
    arena:Step(2)
    at(arena:Position(player), { 8, 0, 0 })
    at(arena:Velocity(player), { 0, 0, 0 })
  end)

  it("hits what it sweeps over, but not when it jumps", function()
    for _, case in ipairs {
      { move = "MoveTarget", before = 1, step = 1, hits = { 1.375 } },
      { move = "MoveTarget", before = 1, step = 0, hits = {} },
      { move = "MoveTarget", step = 1, hits = {} },
      { move = "SetPosition", before = 1, step = 1, hits = {} },
    } do
      local arena, events, record = Arena.New(), recorder()
      local player = arena:AddTarget { position = V(-4, 0, 0), radius = 1 }
      arena:Fire(arena:Define { onHit = record }, V.zero, V.zero)
      if case.before then arena:Step(case.before) end
      arena[case.move](arena, player, V(4, 0, 0))
      arena:Step(case.step)
      arena:Step(1)
      assert.equal(#case.hits, #events)
      if events[1] then near(events[1].time, case.hits[1]) end
    end
  end)

  it("takes a target off its path, from where it had swum to", function()
    local arena, events, record = Arena.New(), recorder()
    local fish = arena:AddTarget { path = EAST, radius = 1 }
    arena:Fire(arena:Define { onHit = record }, V(2, 0, 5), V.zero)
    arena:Step(1)
    arena:MoveTarget(fish, V(2, 0, 8))
    arena:Step(2)
    arena:Step(2)
    near(events[1].time, 2)
    at(arena:Position(fish), { 2, 0, 8 })
  end)

  it("hits what a turning blade sweeps over", function()
    local arena, events, record = Arena.New(), recorder()
    local blade = arena:AddTarget { position = V.zero, size = V(0, 0, 12), radius = 0.2 }
    arena:Fire(arena:Define { onHit = record }, V(3, 0, 3), V.zero)
    arena:Step(1)
    arena:MoveTarget(blade, V.zero, Q.Euler(0, 90, 0))
    arena:Step(1)
    assert.equal(1, #events)
    near(events[1].time, 1.5 - math.asin(0.2 / math.sqrt(18)) / (math.pi / 2), 1e-3)
  end)
end)

describe("calls on targets", function()
  it("list each one's parts, path and offset, and whether it is solid", function()
    local arena, fin = Arena.New(), { position = V.up, size = V(1, 2, 3), radius = 0.5 }
    arena:AddTarget { path = EAST, position = V(0, 0, 3), parts = { { radius = 2 }, fin }, solid = true }
    arena:Step(1)
    local listed = arena:Targets()[1]
    assert.same({ true, 2, 2, 0.5 }, { listed.solid, #listed.parts, listed.parts[1].radius, listed.parts[2].radius })
    at(listed.position, { 2, 0, 3 })
    at(listed.offset, { 0, 0, 3 })
    at(listed.path:Position(4), { 8, 0, 0 })
    alike(listed.parts[2].position, fin.position)
    alike(listed.parts[2].size, fin.size)
  end)

  it("give false or nil for an id that is gone, or is a bullet's", function()
    local arena = Arena.New()
    local gone = arena:AddTarget { position = V.zero, radius = 1 }
    arena:RemoveTarget(gone)
    for _, id in ipairs { gone, arena:Fire(arena:Define {}, V.zero, V.one) } do
      local before = arena:Checksum()
      assert.same({ false, false, false }, { arena:Follow(id, EAST), arena:SetRate(id, 2), arena:SetLayers(id, 2) })
      assert.is_nil(arena:Distance(id, V.zero))
      assert.equal(before, arena:Checksum())
    end
  end)

  it("refuse by cause what makes no sense, and change nothing", function()
    local arena, one, ball, many = scenes.room(), V.one, { radius = 1 }, {}
    local fish = arena:AddTarget { path = EAST, radius = 1, loop = true }
    for i = 1, 65 do
      many[i] = ball
    end
    scenes.refusesEach(arena, {
      { "'velocity' or 'path' expected, got both", "AddTarget", { path = EAST, velocity = one, radius = 1 } },
      { "field 'path': Path expected, got table", "AddTarget", { path = { one, one }, radius = 1 } },
      { "field 'rate': number from 0", "AddTarget", { path = EAST, radius = 1, rate = -1 } },
      { "the speed would be over 1e9", "AddTarget", { path = EAST, radius = 1, rate = 9e8 } },
      { "field 'start': finite number expected", "AddTarget", { path = EAST, radius = 1, start = 0 / 0 } },
      { "field 'loop': boolean expected", "AddTarget", { path = EAST, radius = 1, loop = 1 } },
      { "a loop of at least 0.01 seconds", "AddTarget", { path = EAST, radius = 1, loop = true, rate = 500 } },
      { "'loop' needs a 'path'", "AddTarget", { position = one, radius = 1, loop = true } },
      { "'nose' needs a 'path'", "AddTarget", { position = one, radius = 1, nose = one } },
      { "nonzero direction expected, got zero", "AddTarget", { path = EAST, radius = 1, nose = V.zero } },
      { "got one along a flat axis", "AddTarget", { path = EAST, radius = 1, nose = V.up } },
      { "field 'solid': boolean expected", "AddTarget", { position = one, radius = 1, solid = "yes" } },
      { "1 to 64 parts expected, got 65", "AddTarget", { position = one, parts = many } },
      { "1 to 64 parts expected, got 0", "AddTarget", { position = one, parts = {} } },
      { "'parts' cannot go with 'radius'", "AddTarget", { position = one, parts = { ball }, radius = 1 } },
      { "'parts[2]': 'radius' or 'size' expected", "AddTarget", { position = one, parts = { ball, {} } } },
      { "unknown option 'raduis'", "AddTarget", { position = one, parts = { { raduis = 1 } } } },
      { "Path expected, got no value", "Follow", fish },
      { "field 'rate': number from 0", "Follow", fish, EAST, { rate = -1 } },
      { "unknown option 'radius'", "Follow", fish, EAST, ball },
      { "'rate': number from 0", "SetRate", fish, -1 },
      { "a loop of at least 0.01 seconds", "SetRate", fish, 500 },
      { "whole number expected, got 0.5", "SetLayers", fish, 0.5 },
      { "finite vector expected", "MoveTarget", fish, V(0 / 0, 0, 0) },
      { "finite rotation expected", "MoveTarget", fish, one, Q(0 / 0) },
      { "magnitude within 1e9", "SetVelocity", fish, V(2e9, 0, 0) },
      { "finite number expected", "Distance", fish, one, math.huge },
    })
    support.refuses("field 'onArrive': function expected", Arena.New, { onArrive = 1 })
    many[65] = nil
    assert.equal(fish + 1, arena:AddTarget { position = one, parts = many })
  end)
end)
