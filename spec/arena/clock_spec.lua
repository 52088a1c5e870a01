local support, scenes, newRound = require "spec.support", require "spec.arena.scenes", require "spec.arena.rounds"
local ricochet = require "ricochet"
local V, Path, Arena = ricochet.Vector3, ricochet.Path, ricochet.Arena
local at, near, refuses = support.at, support.near, support.refuses
local room, recorder, column = scenes.room, scenes.recorder, scenes.column

local function inOneStep(round, time) round.arena:StepTo(time) end

-- Each makes an `advance` for a round.
local WAYS = {
  {
    "at random step sizes",
    function(random)
      return function(round, time) scenes.stepUnevenly(round.arena, random, time) end
    end,
  },
  {
    "in a chain of clones",
    function(random)
      return function(round, time)
        round.arena:StepTo(time - random.number(0, 0.25))
        round.arena = round.arena:Clone()
        round.arena:StepTo(time)
      end
    end,
  },
  {
    "in a chain of saves",
    function(random)
      return function(round, time)
        round.arena:StepTo(time - random.pick { 0.25, random.number(0, 0.25) })
        local saved = round.arena:Save()
        round.arena = round:newArena()
        round.arena:Load(saved)
        round.arena:StepTo(time)
      end
    end,
  },
}

for _, mix in ipairs {
  { name = "with meddling handlers", seeds = 24 },
  { name = "among many solids", seeds = 8, solids = 0.9, targets = 25 },
  { name = "with no handlers", seeds = 8, hearing = 0 },
  { name = "with hundreds of bullets", seeds = 2, volley = 90, solids = 0.1, hearing = 0.3 },
} do
  describe("a random round " .. mix.name, function()
    local logs = {}

    setup(function()
      local events = 0
      for seed = 1, mix.seeds do
        local round = newRound(seed, mix):play(3, inOneStep)
        logs[seed], events = round.log, events + round.events
      end
      assert(mix.hearing == 0 or events > 20 * mix.seeds, "too quiet to prove anything")
    end)

    for _, way in ipairs(WAYS) do
      it("has the same bits " .. way[1], function()
        for seed, log in ipairs(logs) do
          scenes.sameLog(newRound(seed, mix):play(3, way[2](support.random(seed))).log, log, "seed " .. seed)
        end
      end)
    end
  end)
end

describe("the clock", function()
  it("sees a bullet's jump before the next event of the same instant", function()
    for _, hertz in ipairs { 1, 64 } do
      local arena, hits, drill = Arena.New(), 0, nil
      arena:AddTarget { position = V(10, 0, 0), radius = 1 }
      arena:AddTarget { position = V(0, 0, 50), radius = 1 }
      local function putDrillBack() arena:SetPosition(drill, V(10, 0, 0)) end
      local older = arena:Fire(arena:Define { onHit = putDrillBack }, V(0, 0, -9), V.zero)
      local function leave()
        hits = hits + 1
        if hits > 1 then return end
        arena:SetPosition(drill, V(10, 0, 20))
        arena:SetPosition(older, V(0, 0, 50))
      end
      drill = arena:Fire(arena:Define { pierce = 9, onHit = leave }, V.zero, V(10, 0, 0))
      scenes.stepAt(arena, hertz, 2)
      assert.equal(2, hits)
    end
  end)

  it("lands exactly on StepTo's time, up to 60 seconds ahead", function()
    local arena = Arena.New()
    for _, time in ipairs { 0.1, 0.3, 0.3, 1 / 3, 60.25 } do
      arena:StepTo(time)
      assert.equal(time, arena:Time())
    end
    scenes.refusesEach(arena, {
      { "time from 60.25, where the clock is, to 120.25 expected, got 60", "StepTo", 60 },
      { "time from 60.25, where the clock is, to 120.25 expected, got 121", "StepTo", 121 },
      { "finite number expected, got nan", "StepTo", 0 / 0 },
    })
  end)

  it("stands at the event in a handler, for reads, queries and changes", function()
    local arena, seen = room(), nil
    local fish = arena:AddTarget { position = V(1, 0, 1), velocity = V(4, 0, 0), radius = 0.5 }
    local other = arena:Fire(arena:Define {}, V(1, 0, 8), V(2, 0, 0))
    local function onBounce()
      seen = { arena:Time(), arena:OverlapSphere(V(3, 0, 1), 0), arena:OverlapBullets(V(2, 0, 8), 0.01) }
      at(arena:Position(fish), { 3, 0, 1 })
      arena:SetVelocity(fish, V(0, 0, 2))
      arena:SetVelocity(other, V(0, 0, -2))
    end
    arena:Fire(arena:Define { onBounce = onBounce }, V(9, 0, 5), V(2, 0, 0))
    arena:Step(2)
    assert.same({ 0.5, { fish }, { other } }, seen)
    at(arena:Position(fish), { 3, 0, 4 })
    at(arena:Position(other), { 2, 0, 5 })
  end)

  it("keeps events that no handler hears in their order of time", function()
    local arena, counts = room(), {}
    for i = 1, 4 do
      arena:Fire(arena:Define { lifetime = i }, V(5, 0, 5), V.zero)
    end
    arena:Fire(arena:Define { onBounce = function() table.insert(counts, arena:Count()) end }, V(5, 0, 5), V(10, 0, 0))
    arena:Step(5)
    assert.same({ 5, 4, 3, 2, 1 }, counts)
  end)

  it("breaks ties in firing order, with arrivals last", function()
    local events, record = recorder()
    local arena = Arena.New { min = V.zero, max = V(10, 0, 10), onArrive = record }
    arena:AddTarget { path = Path.Line({ V(1, 0, 1), V(2, 0, 1) }, 1), radius = 0.1 }
    arena:Fire(arena:Define { lifetime = 1, onEnd = record }, V(5, 0, 5), V.zero, "end")
    arena:Fire(arena:Define { onBounce = record }, V(5, 0, 5), V(5, 0, 0), "bounce")
    arena:Fire(arena:Define { timer = 1, onTimer = record }, V(5, 0, 5), V.zero, "timer")
    arena:Step(2)
    assert.same({ 1, 1, 1, 1 }, column(events, "time"))
    assert.same({ "end", "bounce", "timer" }, column(events, "data"))
    assert.equal(1, events[4].target)
  end)
end)

describe("a Step while a handler is unfinished", function()
  local function shootAtFish(onHit)
    local arena = Arena.New()
    arena:AddTarget { position = V(3, 0, 0), radius = 1 }
    return arena, arena:Fire(arena:Define { onHit = onHit }, V.zero, V(4, 0, 0))
  end

  it("only adds its time, and the refusal stands", function()
    local arena, id = shootAtFish(function(hit)
      hit.arena:Step(2)
      assert.equal(hit.time, hit.arena:Time())
      return false
    end)
    arena:Step(1)
    assert.equal(3, arena:Time())
    at(arena:Position(id), { 12, 0, 0 })
  end)

  it("is refused once an hour of steps waits", function()
    local arena = shootAtFish(function(hit)
      for _ = 1, 61 do
        hit.arena:Step(60)
      end
    end)
    refuses("over 3600 seconds of steps are waiting", arena.Step, arena, 1)
  end)

  if support.isLua51 then return end -- it cannot yield across C

  it("does the same while the handler is suspended", function()
    local arena, id = shootAtFish(function() return coroutine.yield() end)
    local step = coroutine.wrap(function() arena:Step(1) end)
    step()
    arena:Step(1)
    coroutine.wrap(function() arena:StepTo(3) end)()
    near(arena:Time(), 0.5)
    step(false)
    assert.equal(3, arena:Time())
    at(arena:Position(id), { 12, 0, 0 })
  end)

  it("takes over from a coroutine that was collected or closed, and the hit stands", function()
    for _, abandon in ipairs { function() end, coroutine.close } do
      local arena = shootAtFish(coroutine.yield)
      local threads = { coroutine.create(function() arena:Step(1) end) }
      coroutine.resume(threads[1])
      abandon(threads[1])
      if abandon ~= coroutine.close then threads[1] = nil end
      collectgarbage()
      collectgarbage()
      arena:Step(1)
      assert.same({ 2, 0 }, { arena:Time(), arena:Count() })
    end
  end)
end)

describe("endless events", function()
  it("rest a bullet at the same place whatever the steps, and whatever lies far off", function()
    local function restOf(hertz, hasFarTarget)
      local arena, events, record = room(), recorder()
      if hasFarTarget then arena:AddTarget { position = V(500, 0, 500), velocity = V.one, radius = 1 } end
      arena:Fire(arena:Define { onRest = record }, V(5, 0, 5), V(4e6, 0, 0))
      scenes.stepAt(arena, hertz, 1)
      assert.equal(1, #events)
      near(events[1].time, 100000 * 10 / 4e6, 1e-5)
      return scenes.describe(events[1])
    end
    local alone = restOf(1, false)
    assert.same({ alone, alone, alone }, { restOf(60, false), restOf(1, true), restOf(60, true) })
  end)

  it("do not include 100,000 in a step that is longer than a second", function()
    local arena = room()
    local id = arena:Fire(arena:Define {}, V(5, 0, 5), V(5e5, 0, 0))
    arena:Step(3)
    at(arena:Velocity(id), { 5e5, 0, 0 })
  end)

  it("end in an error when handlers keep firing bullets whose events take no time", function()
    local arena, kind = Arena.New(), nil
    arena:AddTarget { position = V.zero, radius = 1 }
    kind = arena:Define { onHit = function() arena:Fire(kind, V.zero, V.one) end }
    arena:Fire(kind, V(-2, 0, 0), V.right)
    refuses("handlers keep making events that take no time", arena.Step, arena, 2)
    near(arena:Time(), 1)
  end)
end)
