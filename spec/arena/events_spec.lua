local support, scenes = require "spec.support", require "spec.arena.scenes"
local ricochet = require "ricochet"
local V, Arena = ricochet.Vector3, ricochet.Arena
local at, refuses = support.at, support.refuses
local room, recorder, column = scenes.room, scenes.recorder, scenes.column

describe("handlers", function()
  it("are told all about the event", function()
    local arena, events, record = room(), recorder()
    local fish = arena:AddTarget { position = V(2, 0, 5), radius = 1, data = "carp" }
    local id =
      arena:Fire(arena:Define { onBounce = record, onHit = record, onEnd = record }, V(5, 0, 5), V(10, 0, 0), false)
    arena:Step(2)
    local bounce, hit, ending = support.unpack(events)
    assert.same(
      { arena, id, false, 0.5, "RightWall" },
      { bounce.arena, bounce.bullet, bounce.data, bounce.time, bounce.wall }
    )
    at(bounce.position, { 10, 0, 5 })
    at(bounce.velocity, { -10, 0, 0 })
    at(bounce.normal, { -1, 0, 0 })
    assert.same({ fish, "carp", "hit", false }, { hit.target, hit.targetData, ending.reason, ending.data })
    at(ending.position, { 3, 0, 5 })
    assert.is_nil(arena:Data(id))
  end)

  it("run in order of time, then of firing", function()
    local random, arena, events, record = support.random(1), room(), recorder()
    local kind = arena:Define { onBounce = record }
    for _ = 1, 100 do
      arena:Fire(kind, V(random.integer(1, 9), 0, 5), V(random.integer(1, 4) * 10, 0, 0))
    end
    arena:Step(2)
    assert.is_true(#events > 300)
    for i = 2, #events do
      local a, b = events[i - 1], events[i]
      assert(a.time < b.time or a.time == b.time and a.bullet < b.bullet)
    end
  end)

  it("can take a fish or a brick from under a later bullet", function()
    for _, handler in ipairs { "onHit", "onEnd", "onBounce" } do
      local arena = Arena.New()
      local fish = handler ~= "onBounce" and arena:AddTarget { position = V(5, 0, 0), radius = 1 }
      if not fish then arena:AddObstacle("Brick", V(5, 0, 0), V.one) end
      local kind = arena:Define {
        [handler] = function() assert(fish and arena:RemoveTarget(fish) or arena:RemoveWall "Brick") end,
      }
      local second = arena:Fire(kind, V.left, V(10, 0, 0))
      arena:Fire(kind, V.zero, V(10, 0, 0))
      arena:Step(1)
      at(arena:Position(second), { 9, 0, 0 })
    end
  end)

  it("refuse a hit by returning false", function()
    local arena, seen = Arena.New(), {}
    for x = 1, 4 do
      arena:AddTarget { position = V(3 * x, 0, 0), radius = 1 }
    end
    local function onHit(hit)
      seen[#seen + 1] = hit.target
      return hit.target ~= 1
    end
    arena:Fire(arena:Define { pierce = 1, onHit = onHit }, V.zero, V(20, 0, 0))
    arena:Step(1)
    assert.same({ 1, 2, 3 }, seen)
  end)

  it("change their own bullet from the event, and fire from the event", function()
    local arena, child = room(), nil
    local plain = arena:Define {}
    local function portal(event)
      at(arena:Position(event.bullet), { 10, 0, 5 })
      arena:SetPosition(event.bullet, V(1, 0, 1))
      arena:SetVelocity(event.bullet, V(0, 0, 2))
      child = arena:Fire(plain, event.position, event.velocity)
    end
    local id = arena:Fire(arena:Define { onBounce = portal }, V(9, 0, 5), V(4, 0, 0))
    arena:Step(1)
    at(arena:Position(id), { 1, 0, 2.5 })
    at(arena:Position(child), { 7, 0, 5 })
  end)

  it("move targets for queries at once, and for flights from the next step", function()
    local arena, events = Arena.New(), {}
    arena:AddTarget { position = V(2, 0, 0), radius = 1 }
    local far = arena:AddTarget { position = V(8, 0, 0), radius = 1 }
    local function onHit(hit)
      events[#events + 1] = hit
      arena:MoveTarget(far, V(0, 50, 0))
      assert.same({ far }, arena:OverlapSphere(V(0, 50, 0), 0))
    end
    arena:Fire(arena:Define { pierce = 9, onHit = onHit }, V.zero, V(10, 0, 0))
    arena:Step(1)
    assert.same({ 1, 2 }, column(events, "target"))
  end)

  it("hear of each end exactly once", function()
    local arena, events, record = room(), recorder()
    local ids = {}
    local function removeAll()
      for _, id in ipairs(ids) do
        arena:Remove(id)
      end
      assert.equal(3, #events)
    end
    local function onEnd(event)
      record(event)
      assert.is_false(arena:Remove(event.bullet))
    end
    for i = 1, 3 do
      ids[i] = arena:Fire(arena:Define { onBounce = removeAll, onEnd = onEnd }, V(i, 0, 5), V(20, 0, 0), i)
    end
    arena:Step(5)
    assert.same({ 1, 2, 3 }, column(events, "data"))
    assert.same({ "removed", "removed", "removed" }, column(events, "reason"))
  end)

  local function threeBounces(handler)
    local arena, seen = room(), {}
    local kind = arena:Define {
      onBounce = function(event)
        seen[#seen + 1] = event.data
        handler(event)
      end,
    }
    for i = 1, 3 do
      arena:Fire(kind, V(10 - i, 0, 5), V(4, 0, 0), i)
    end
    return arena, seen
  end

  it("lose nothing by failing", function()
    local arena, seen = threeBounces(function() error "script bug" end)
    for _ = 1, 3 do
      refuses("script bug", arena.Step, arena, 0.5)
    end
    arena:Step(0)
    assert.same({ 1, 2, 3 }, seen)
    at(arena:Position(1), { 5, 0, 5 })
  end)

  it("may step the arena, or clone it and finish the step in the clone", function()
    local clone
    local arena, seen = threeBounces(function(event)
      if clone then return end
      clone = event.arena:Clone()
      event.arena:Step(0.5)
    end)
    arena:Step(1)
    clone:Step(0.5)
    assert.same({ 1, 2, 3, 2, 3 }, seen)
    assert.equal(arena:Checksum(), clone:Checksum())
  end)

  it("may yield, except under LuaJIT, where that is an error that loses nothing", function()
    local arena, seen = threeBounces(coroutine.yield)
    local step = coroutine.wrap(function()
      arena:Step(1)
      arena:Remove(arena:Fire(arena:Define { onEnd = coroutine.yield }, V.zero, V.zero, 4))
      return { data = "done" }
    end)
    if support.isLua51 then
      refuses("yield", step)
      while not pcall(arena.Step, arena, 0) do
        assert.is_true(#seen <= 3)
      end
    else
      for _, data in ipairs { 1, 2, 3, 4, "done" } do
        assert.equal(data, step().data)
      end
    end
    assert.same({ 1, 2, 3 }, seen)
  end)
end)
