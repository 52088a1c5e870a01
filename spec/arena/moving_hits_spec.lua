local support, scenes, model = require "spec.support", require "spec.arena.scenes", require "spec.arena.model"
local ricochet = require "ricochet"
local V, Path, Arena = ricochet.Vector3, ricochet.Path, ricochet.Arena
local at, near = support.at, support.near
local recorder, column = scenes.recorder, scenes.column

local FRAME_RATES = { 1, 7, 30, 240 }

-- 1% of the model's thinnest target.
local TOLERANCE = 0.01

-- Walks along `gap(time)`, from the bullet to the surface. The two close at less than 100 a second, so the
-- walk can stride while they are far apart.
local function checkPasses(gap, hits, seconds, label)
  local time, nextHit, isPaidFor, mayHit = 0, 1, false, true
  while time <= seconds do
    while hits[nextHit] and hits[nextHit].time <= time do
      local hitTime = hits[nextHit].time
      assert(mayHit, label .. ": two hits in a pass")
      assert(math.min(gap(hitTime), gap(hitTime + 1e-9)) <= TOLERANCE, label .. ": a hit on nothing")
      assert(hitTime == 0 or gap(hitTime - 1e-7) >= -TOLERANCE, label .. ": a late hit")
      nextHit, isPaidFor, mayHit = nextHit + 1, true, false
    end
    local distance = gap(time)
    assert(isPaidFor or distance >= -TOLERANCE, label .. ": a missed hit")
    isPaidFor, mayHit = isPaidFor and distance <= TOLERANCE, mayHit or distance >= -TOLERANCE - 0.05
    time = time + math.max(math.abs(distance) / 100, 1 / 1024)
  end
end

describe("hits on moving targets", function()
  for _, motion in ipairs { "straight", "Line", "Bezier" } do
    it("are those of a finely stepped model, when the motion is " .. motion, function()
      local total = 0
      for seed = 1, 30 do
        local random, flat, targets, hits = support.random(seed), seed % 2 == 0, {}, {}
        local arena = scenes.field(flat)
        for id = 1, 5 do
          targets[id], hits[id] = model.randomTarget(random, motion, 3, flat), {}
          targets[id].options.loop = targets[id].route and id == 1
          scenes.addModelled(arena, targets[id])
        end
        local radius, gravity = random.pick { 0, 0.3 }, model.randomPoint(random, random.pick { 0, 8 }, flat)
        local from = model.randomPoint(random, 7, flat)
        local velocity = V.Clone(from) * -1 - V.Clone(gravity) / 2
        local function onHit(hit) table.insert(hits[hit.target], hit) end
        arena:Fire(arena:Define { radius = radius, gravity = gravity, pierce = 99, onHit = onHit }, from, velocity)
        scenes.stepUnevenly(arena, random, 2)
        for id, target in ipairs(targets) do
          local function gap(time)
            local position = model.add(model.add(from, velocity, time), gravity, time * time / 2)
            return model.distance(target, position, time) - radius
          end
          checkPasses(gap, hits[id], 2, ("seed %d, target %d"):format(seed, id))
          total = total + #hits[id]
        end
      end
      assert.is_true(total > 30)
    end)
  end

  it("are those of the model for a bullet that circles", function()
    local total = 0
    for seed = 1, 20 do
      local random, arena, events, record = support.random(seed), scenes.field(true), recorder()
      local target = model.randomTarget(random, random.pick { "still", "straight", "Bezier" }, 2, true)
      scenes.addModelled(arena, target)
      local kind = arena:Define { angularVelocity = V(0, math.deg(4), 0), pierce = 99, onHit = record }
      arena:Fire(kind, V(0, 0, 2), V(8, 0, 0))
      scenes.stepUnevenly(arena, random, 2)
      local function gap(time)
        return model.distance(target, { x = 2 * math.sin(4 * time), y = 0, z = 2 * math.cos(4 * time) }, time)
      end
      checkPasses(gap, events, 2, "seed " .. seed)
      total = total + #events
    end
    assert.is_true(total > 10)
  end)

  it("are exact head on, however fast, and however far from the origin", function()
    for _, origin in ipairs { V.zero, V(1e6, 0, -1e6) } do
      for seed = 1, 60 do
        local random, arena, events, record = support.random(seed), Arena.New(), recorder()
        local aside, fishSpeed, speed = random.number(0, 0.45), random.pick { 0, 9, 900 }, random.number(20, 900)
        arena:AddTarget { position = origin + V(15, 0, aside), velocity = V(-fishSpeed, 0, 0), radius = 0.3 }
        arena:Fire(arena:Define { radius = 0.2, onHit = record }, origin, V(speed, 0, 0))
        scenes.stepAt(arena, random.pick(FRAME_RATES), 1)
        assert.equal(1, #events)
        local along = math.sqrt(0.25 - aside * aside)
        near(events[1].time * (speed + fishSpeed), 15 - along, 1e-6)
        at(events[1].normal, { -2 * along, 0, -2 * aside }, 1e-6)
      end
    end
  end)

  it("graze a round fish on a curve at the time worked back from the contact, and miss it by a hair", function()
    for seed = 1, 200 do
      local random = support.random(seed)
      local unit, time, aside = 10 ^ random.number(-3, 3), random.number(0.05, 0.6), random.pick { 0, 0.6, 0.999, 1 }
      local a, b, c = V(0, 0, 0), V(random.number(-40, 40), 0, 30) * unit, V(60, 0, random.number(-40, 40)) * unit
      local share, heading, radius = (4 + time) / 10, random.number(0, 2 * math.pi), 2 * unit
      local fish, swim = (b * (2 * (1 - share)) + c * share) * share, (b * (1 - 2 * share) + c * share) / 5
      local ahead, side = V(math.cos(heading), 0, math.sin(heading)), V(-math.sin(heading), 0, math.cos(heading))
      local normal = aside == 1 and side * (1 + 1e-7) or side * aside - ahead * math.sqrt(1 - aside * aside)
      local velocity, events, record = swim + ahead * (random.number(30, 900) * unit), recorder()
      local arena = Arena.New(random.pick { {}, { min = V(-1e4, 0, -1e4) * unit, max = V(1e4, 0, 1e4) * unit } })
      arena:AddTarget { path = Path.Bezier({ a, b, c }, 10), radius = radius, start = -4 }
      arena:Fire(arena:Define { pierce = 9, onHit = record }, fish + normal * radius - velocity * time, velocity)
      scenes.stepAt(arena, random.pick(FRAME_RATES), 1)
      assert.equal(aside == 1 and 0 or 1, #events)
      if aside < 1 then near(events[1].time, time, 1e-9) end
    end
  end)

  it("come on the way out and on the way back, when a fish turns round beyond a bullet", function()
    for _, speed in ipairs { 0, 0.5, -3 } do
      local arena, events, record = Arena.New(), recorder()
      arena:AddTarget { path = Path.Bezier({ V.zero, V(40, 0, 0), V.zero }, 4), radius = 1 }
      arena:Fire(arena:Define { pierce = 9, onHit = record }, V(13, 0, 0), V(speed, 0, 0))
      arena:Step(4)
      local half = (20 - speed) / 10 -- the fish is at 20 t - 5 t^2
      assert.equal(2, #events)
      near(events[1].time, half - math.sqrt(half * half - 12 / 5))
      near(events[2].time, half + math.sqrt(half * half - 14 / 5))
    end
  end)

  it("come once a pass, wherever on the clock the pass falls", function()
    for second = 1, 9 do
      local arena, events, record = Arena.New(), recorder()
      arena:AddTarget { path = Path.Line({ V.zero, V(20, 0, 0) }, 20), radius = 1 }
      arena:Fire(arena:Define { pierce = 9, onHit = record }, V(-9 * second, 0, 0), V(10, 0, 0))
      arena:Step(10)
      assert.equal(1, #events)
      near(events[1].time, second - 1 / 9)
    end
  end)

  it("include every bullet that lies on a tiny fish's S bend", function()
    local arena, events, record = Arena.New(), recorder()
    arena:AddTarget { path = Path.Bezier({ V.zero, V(10, 0, 30), V(20, 0, -30), V(30, 0, 0) }, 0.52), radius = 0.01 }
    local kind = arena:Define { onHit = record }
    for i = 1, 49 do
      local t = i / 50
      arena:Fire(kind, V(30 * t, 0, 90 * t * (1 - t) * (1 - 2 * t)), V.zero)
    end
    arena:Step(1)
    assert.equal(49, #events)
  end)

  it("come once when a drill slowly overtakes a fish, however the fish is moved", function()
    local path = Path.Bezier({ V(3, 0, 0), V(43, 0, 0) }, 4)
    for _, hertz in ipairs(FRAME_RATES) do
      for _, fish in ipairs {
        { position = V(3, 0, 0), velocity = V(10, 0, 0), radius = 1 },
        { path = path, radius = 1 },
        { path = path, size = V(1, 1, 2), nose = V.forward },
        { position = V(3, 0, 0), radius = 1, data = "scripted" },
      } do
        local arena, events, record = Arena.New(), recorder()
        local id = arena:AddTarget(fish)
        arena:Step(0)
        arena:Fire(arena:Define { pierce = math.huge, onHit = record }, V.zero, V(11.5, 0, 0))
        for frame = 1, 4 * hertz do
          if fish.data then arena:MoveTarget(id, V(3 + 10 * frame / hertz, 0, 0)) end
          arena:StepTo(frame / hertz)
        end
        assert.equal(1, #events)
        near(events[1].time, 2 / 1.5, 0.01)
      end
    end
  end)

  it("include a fish that is added beyond a wall, where a bullet is too", function()
    local ways = {
      function(arena, kind) arena:Fire(kind, V(-9, 0, 5), V(2, 0, 0)) end,
      function(arena, kind) arena:SetPosition(arena:Fire(kind, V(5, 0, 5), V(2, 0, 0)), V(-9, 0, 5)) end,
      function(arena, kind)
        arena:RemoveWall "LeftWall"
        arena:Fire(kind, V(-9, 0, 5), V(2, 0, 0))
        arena:Step(0)
        arena:AddWall("LeftWall", V.zero, V.right)
      end,
    }
    for _, place in ipairs(ways) do
      local arena, events, record = scenes.room(), recorder()
      arena:AddTarget { position = V(5, 0, 1), velocity = V(0.1, 0, 0), radius = 0.1 }
      place(arena, arena:Define { onHit = record })
      arena:Step(0.1)
      arena:AddTarget { position = V(-7.9, 0, 5), velocity = V(-1, 0, 0), radius = 0.3 }
      arena:Step(1)
      near(events[1].time, 0.3)
    end
  end)

  it("include a new target just beyond a wall, if the hit ties with the bounce", function()
    local arena, events, record = Arena.New(), recorder()
    arena:AddWall("End", V.zero, V.left)
    arena:AddTarget { position = V(-5, 50, 0), velocity = V.up, radius = 0.5 }
    arena:Fire(arena:Define { onHit = record }, V(-1e5, 0, 0), V(1e6, 0, 0))
    arena:Step(0.05)
    arena:AddTarget { position = V(0.5 + 5e-6, 0, 0), radius = 0.5 }
    arena:Step(1)
    near(events[1].time, 0.1)
  end)

  it("come in order when targets glide in close file through a very long step", function()
    for speed = 1, 100 do
      local arena, events, record = Arena.New { min = V(-1e6, 0, -1e6), max = V(1e6, 0, 1e6) }, recorder()
      for _, place in ipairs { 2, 3, 1 } do
        arena:AddTarget { position = V(-0.52 - 1e-4 * place, 0, 0), radius = 0.5, data = place }
      end
      local function askForLongStep()
        for _ = 1, 50 do
          arena:Step(60)
        end
        for _, id in ipairs { 2, 1, 3 } do
          arena:MoveTarget(id, arena:Position(id) + V(3000 * speed, 0, 0))
        end
      end
      arena:Fire(arena:Define { pierce = 9, onHit = record }, V.zero, V.zero)
      arena:Fire(arena:Define { timer = 0.001, onTimer = askForLongStep }, V(0, 0, 50), V.zero)
      arena:Step(0.002)
      assert.same({ 1, 2, 3 }, column(events, "targetData"))
    end
  end)

  it("come once on a tiny fish that is met dead on from afar", function()
    for seed = 1, 200 do
      local random, arena, events, record = support.random(seed), Arena.New(), recorder()
      local radius, speed = random.pick { 0, 1e-5, 1e-4 }, random.number(5, 50)
      arena:AddTarget { path = Path.Line({ V(20, 0, 0), V.zero }, 10), radius = radius }
      arena:Fire(arena:Define { pierce = 9, onHit = record }, V.zero, V(speed, 0, 0))
      arena:Step(4)
      assert.equal(1, #events)
      near(events[1].time, (20 - radius) / (speed + 2))
    end
  end)

  it("find a target where it stopped, if it was frozen after it arrived", function()
    for seed = 1, 20 do
      local random, arena, events, record = support.random(seed), Arena.New(), recorder()
      local target = model.randomTarget(random, random.pick { "Line", "Bezier" }, 3)
      local fish = scenes.addModelled(arena, target)
      arena:Step(20)
      arena:SetRate(fish, 0)
      local from = model.add(model.place(target, 20), { x = 9, y = 0, z = 0 })
      arena:Fire(arena:Define { radius = 1.5, pierce = 9, onHit = record }, from, V(-9, 0, 0))
      arena:Step(2)
      assert.is_not_nil(events[1], "seed " .. seed)
      near(model.distance(target, events[1].position, 20), 1.5, TOLERANCE)
    end
  end)

  it("come on each lap, but not on the jump back to the start", function()
    local arena, events, record = Arena.New(), recorder()
    arena:AddTarget { path = Path.Line({ V(-5, 0, 0), V(5, 0, 0) }, 1), radius = 1, loop = true }
    arena:Fire(arena:Define { pierce = 99, onHit = record }, V.zero, V.zero)
    arena:Step(5)
    assert.equal(5, #events)
    for lap, hit in ipairs(events) do
      near(hit.time, lap - 0.6)
    end
  end)

  it("include a target that jumps onto the bullet, but not a jump within the same pass", function()
    local arena, events, record = Arena.New(), recorder()
    local fish = arena:AddTarget { position = V(9, 0, 0), radius = 1 }
    arena:Fire(arena:Define { pierce = 99, onHit = record }, V.zero, V.zero)
    for _, x in ipairs { -9, 0.5, -0.5, 9, 0 } do
      arena:SetPosition(fish, V(x, 0, 0))
      arena:Step(1)
    end
    assert.same({ 1, 4 }, column(events, "time"))
  end)

  it("come once for a fish that is added onto a bullet, though its handler moves it or changes its kind", function()
    for case = 0, 7 do
      local isLate, moves, reloads = case % 2 == 1, case % 4 >= 2, case >= 4
      local arena, hit, kinds = Arena.New(), {}, {}
      local function onHit(event)
        hit[#hit + 1] = event.targetData
        if moves then
          arena:SetPosition(event.bullet, event.position + V(0.1, 0, 0))
        else
          arena:SetKind(event.bullet, kinds[#hit % 2 + 1])
        end
        if reloads then arena:Load(arena:Save()) end
      end
      for i = 1, 2 do
        kinds[i] = arena:Define { radius = i / 10, pierce = 9, onHit = onHit }
      end
      if not isLate then arena:Fire(kinds[1], V.zero, V.right) end
      arena:Step(1)
      arena:AddTarget { position = V.right, radius = 1, data = "carp" }
      if isLate then arena:Fire(kinds[1], V.zero, V.right, nil, 0) end
      arena:Step(0.1)
      assert.same({ "carp" }, hit)
    end
  end)

  it("follow a change of layers from that moment", function()
    local arena, events, record = Arena.New(), recorder()
    local shown = arena:AddTarget { position = V(4, 0, 0), radius = 1, layers = 2 }
    local hidden = arena:AddTarget { position = V(8, 0, 0), radius = 1, layers = 1 }
    arena:Fire(arena:Define { mask = 1, pierce = 9, onHit = record }, V.zero, V.right)
    arena:Step(1)
    assert.is_true(arena:SetLayers(shown, 3) and arena:SetLayers(hidden, 0))
    arena:Step(20)
    assert.same({ shown }, column(events, "target"))
    near(events[1].time, 3)
  end)
end)

describe("wide piercing bullets", function()
  it("hit each of hundreds of overlapping fish once, though handlers speed them up and remove fish", function()
    local random, arena, fish, seen = support.random(1), Arena.New(), {}, { {}, {}, {} }
    for id = 1, 400 do
      local position, drift = V(random.number(10, 14), 0, random.number(-2, 2)), id % 2 * random.number(0, 0.2)
      fish[id] = { options = { position = position, velocity = V(drift, 0, 0), radius = 1 } }
      scenes.addModelled(arena, fish[id])
    end
    local function onHit(hit)
      near(model.distance(fish[hit.target], hit.position, hit.time), 3)
      table.insert(seen[hit.data], hit.target)
      if hit.data == 1 and hit.target % 5 == 0 then arena:RemoveTarget(hit.target) end
      if hit.data == 2 then arena:SetVelocity(hit.bullet, hit.velocity * 1.0001) end
    end
    local kind = arena:Define { radius = 3, pierce = math.huge, onHit = onHit }
    for shot = 1, 3 do
      arena:Fire(kind, V(-shot * 10, 0, 0), V(30, 0, 0), shot)
    end
    scenes.stepUnevenly(arena, random, 2)
    local all, survivors = {}, {}
    for id = 1, 400 do
      all[id], survivors[#survivors + 1] = id, id % 5 > 0 and id or nil
    end
    for shot, want in ipairs { all, survivors, survivors } do
      table.sort(seen[shot])
      assert.same(want, seen[shot])
    end
  end)
end)

describe("a target with parts", function()
  it("takes one hit a pass, which names the part met first, as does the end", function()
    local arena, events, record = Arena.New(), recorder()
    local head, tail = { position = V(-1.5, 0, 0), radius = 1 }, { position = V(2, 0, 0), size = V.one * 3 }
    local snake = arena:AddTarget { position = V.zero, parts = { { radius = 1 }, head, tail }, data = "snake" }
    arena:Fire(arena:Define { pierce = 9, onHit = record }, V(-9, 0, 0), V(10, 0, 0))
    arena:Fire(arena:Define { onEnd = record }, V(19, 0, 0), V(-10, 0, 0))
    arena:Step(3)
    assert.same({ 2, 3 }, column(events, "part"))
    assert.same({ "hit", snake, "snake" }, { events[2].reason, events[2].target, events[2].targetData })
    at(events[1].position, { -2.5, 0, 0 })
    at(events[2].position, { 3.5, 0, 0 })
    at(events[2].normal, { 1, 0, 0 })
    assert.same({ snake }, arena:OverlapSphere(V.zero, 9))
    assert.same({ snake }, (arena:Cast(V(-9, 0, 0), V(9, 0, 0))))
  end)
end)
