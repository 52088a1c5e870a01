local support, scenes = require "spec.support", require "spec.arena.scenes"
local ricochet = require "ricochet"
local V, Q, Arena = ricochet.Vector3, ricochet.Quaternion, ricochet.Arena
local at, near = support.at, support.near
local room, recorder, column = scenes.room, scenes.recorder, scenes.column

-- The distance from a point to a target as AddTarget was given it.
local function distance(target, point)
  local offset = point - target.position
  if target.radius then return offset.magnitude - target.radius end
  offset = Q.Inverse(target.rotation) * offset
  return V.Max(V.Max(offset, -offset) - target.size / 2, V.zero).magnitude
end

local function randomTargets(arena, random, count)
  local targets = {}
  for i = 1, count do
    local target = { position = V.Clone(random.vector(10)), layers = random.pick { 1, 2 } }
    if i % 2 == 0 then
      target.radius = random.number(0.2, i == 2 and 8 or 2)
    else
      target.size, target.rotation = V(2, 2, 2) + random.vector(1.8), Q.Euler(random.vector(180))
    end
    targets[arena:AddTarget(target)] = target
  end
  return targets
end

describe("hits", function()
  it("are those that a brute-force search finds along lines and arcs", function()
    local total = 0
    for seed = 1, 40 do
      local random, arena, events, record = support.random(seed), Arena.New(), recorder()
      local targets = randomTargets(arena, random, 60)
      local radius, gravity = random.pick { 0, 0.7 }, random.pick { V.zero, V.Clone(random.vector(40)) }
      local from = V.Clone(random.vector(8))
      local velocity = from * -2 - gravity / 2
      arena:Fire(
        arena:Define { radius = radius, gravity = gravity, pierce = math.huge, onHit = record },
        from,
        velocity
      )
      local steps = random.pick { 1, 4, 64 }
      for _ = 1, steps do
        arena:Step(1 / steps)
      end
      for id, target in pairs(targets) do
        -- Passes with a ball a little smaller must be hits, and hits must be near the surface.
        local deep, touching, passes, hits = radius - 0.02, false, 0, 0
        for t = 0, 1, 1 / 256 do
          local gap = distance(target, from + velocity * t + gravity * (t * t / 2))
          if not touching and (gap < deep or gap == 0) then
            touching, passes = true, passes + 1
          end
          if gap > radius + 0.02 then touching = false end
        end
        for _, hit in ipairs(events) do
          if hit.target == id then
            hits = hits + 1
            if hit.time > 0 then near(distance(target, hit.position), radius, 0.02) end
          end
        end
        assert(
          hits == passes or hits == passes + 1 and passes == 0,
          ("seed %d: %d hits, %d passes"):format(seed, hits, passes)
        )
      end
      total = total + #events
    end
    assert.is_true(total > 50)
  end)

  it("are the same for a bullet in a crowd as for one alone, heard or not", function()
    local function play(seed, first, last, heard)
      local random, arena, log =
        support.random(seed), Arena.New { min = V.one * -11, max = V(11, seed % 2 == 0 and -11 or 11, 11) }, {}
      local targets, kinds = randomTargets(arena, random, 14), {}
      for i = 1, 3 do
        kinds[i] = arena:Define {
          radius = i / 10,
          pierce = 2 * i - 2,
          mask = i,
          gravity = i == 3 and V(3, -9, 0) or nil,
          onHit = heard and function() end or nil,
          onEnd = function(event) log[event.data] = event.time end,
        }
      end
      for i = 1, 300 do
        local from, velocity = random.vector(10), random.vector(i % 50 == 0 and 400 or 20)
        if i >= first and i <= last then arena:Fire(kinds[i % 3 + 1], from, velocity, i) end
      end
      for step = 1, 40 do
        for id = 1, 14 do
          arena:MoveTarget(id, targets[id].position + V(step / 20, 0, id % 3 * step / 9))
        end
        arena:Step(1 / 30)
      end
      return log
    end
    for seed = 1, 4 do
      local crowd, apart = play(seed, 1, 300, false), {}
      for first = 1, 300, 25 do
        for i, time in pairs(play(seed, first, first + 24, true)) do
          apart[i] = time
        end
      end
      assert.is_not_nil(next(crowd))
      assert.same(apart, crowd)
    end
  end)

  it("come once a pass wherever the steps cut it", function()
    for steps = 1, 40 do
      local arena, events, record = Arena.New(), recorder()
      arena:AddTarget { position = V(3, 0, 0), radius = 1 }
      arena:AddTarget { position = V(6, 0, 0), size = V(2, 2, 2) }
      arena:AddTarget { position = V(9, 0, 0), size = V(0, 2, 2) }
      arena:Fire(arena:Define { pierce = 9, onHit = record }, V.zero, V(10, 0, 0))
      for _ = 1, steps do
        arena:Step(1 / steps)
      end
      assert.same({ 1, 2, 3 }, column(events, "target"))
    end
  end)

  it("include a target that comes upon the bullet, or that the bullet is put in", function()
    local arena, events, record = Arena.New(), recorder()
    local fish = arena:AddTarget { position = V(5, 0, 0), radius = 1 }
    local id = arena:Fire(arena:Define { pierce = 9, onHit = record }, V.zero, V.zero)
    for _, row in ipairs {
      { 0, function() end },
      { 1, function() arena:MoveTarget(fish, V(0.5, 0, 0)) end },
      { 1, function() arena:MoveTarget(fish, V(-0.5, 0, 0)) end },
      { 1, function() arena:SetPosition(id, V(-1, 0, 0)) end },
      { 1, function() arena:SetPosition(id, V(7, 0, 0)) end },
      { 2, function() arena:SetPosition(id, V.zero) end },
      { 3, function() arena:AddTarget { position = V.zero, radius = 1 } end },
    } do
      row[2]()
      arena:Step(1)
      assert.equal(row[1], #events)
    end
  end)

  it("reach each of several coincident targets once, though the handler changes the velocity", function()
    for seed = 1, 30 do
      local random, arena, seen = support.random(seed), Arena.New(), {}
      local center = V.Clone(random.vector(9)) + V(20, 0, 0)
      for _ = 1, 3 do
        arena:AddTarget { position = center, radius = 1.3 }
      end
      local function slow(hit)
        seen[#seen + 1] = hit.target
        arena:SetVelocity(hit.bullet, hit.velocity * 0.9)
      end
      arena:Fire(arena:Define { pierce = math.huge, onHit = slow }, V.zero, center + random.vector(0.5))
      for _ = 1, 7 do
        arena:Step(0.3)
      end
      assert.same({ 1, 2, 3 }, seen)
    end
  end)

  it("reach each of two targets side by side once, though only one slows the bullet", function()
    for degrees = 1, 360 do
      local turn, arena, seen = Q.Euler(0, degrees, 0), Arena.New(), {}
      for x = -0.5, 0.5 do
        arena:AddTarget { position = turn * V(x, 0, 10), radius = 1 }
      end
      local function onHit(hit)
        seen[#seen + 1] = hit.target
        if hit.target == degrees % 2 + 1 then arena:SetVelocity(hit.bullet, hit.velocity / 2) end
      end
      arena:Fire(arena:Define { pierce = 5, onHit = onHit }, V.zero, turn * V(0, 0, 50))
      for _ = 1, 30 do
        arena:Step(1 / 60)
      end
      assert.same({ 1, 2 }, seen)
    end
  end)

  it("come in order in a long run, also in a clone and when handlers take targets from it", function()
    local arena, seen, clone = Arena.New(), {}, nil
    for i = 1, 90 do
      arena:AddTarget { position = V(5 + math.ceil(i / 3), 0, 0), radius = 1 }
    end
    local function onHit(hit)
      seen[#seen + 1] = hit.target
      hit.arena:RemoveTarget(hit.target + 1)
      if hit.target == 41 then clone = arena:Clone() end
      if hit.target == 61 then hit.arena:SetVelocity(hit.bullet, hit.velocity * 2) end
    end
    arena:Fire(arena:Define { pierce = 99, onHit = onHit }, V.zero, V(50, 0, 0))
    arena:Step(1)
    assert.equal(45, #seen)
    for i, target in ipairs(seen) do
      assert.equal(2 * i - 1, target)
    end
    clone:Step(0)
    assert.equal(arena:Checksum(), clone:Checksum())
  end)

  it("and Cast reach a target that is flush with a wall, however late the clock", function()
    local random, arena, events, record = support.random(7), Arena.New(), recorder()
    local center, size, turn = V(50, 0, 60), V(4, 1, 2), Q.Euler(0, 30, 0)
    arena:AddObstacle("Brick", center, size, turn)
    arena:AddTarget { position = center, size = size, rotation = turn }
    for _ = 1, 10 do
      arena:Step(60)
    end
    local kind = arena:Define { pierce = 9, onHit = record }
    for _ = 1, 100 do
      local from = center + turn * V(random.number(-1, 1), 0, random.number(-9, -8))
      arena:Fire(kind, from, (center - from) * 3)
      assert.same({ 1 }, (arena:Cast(from, center)))
    end
    for _ = 1, 30 do
      arena:Step(1 / 60)
    end
    assert.equal(100, #events)
  end)

  it("reach a bullet at rest among many that fall", function()
    local arena, events, record = Arena.New(), recorder()
    arena:AddWall("Ground", V.zero, V.up)
    arena:Fire(arena:Define { gravity = V(0, -10, 0), onHit = record }, V.zero, V.zero)
    local rain = arena:Define { gravity = V(0, -10, 0), radius = 0.2 }
    for i = 1, 40 do
      arena:Fire(rain, V(20 + i, 50, 0), V.zero)
    end
    local fish = arena:AddTarget { position = V(1.105, 0, 0), radius = 1 }
    for _ = 1, 30 do
      arena:Step(0.1)
      arena:MoveTarget(fish, arena:Position(fish) - V(0.01, 0, 0))
    end
    assert.equal(1, #events)
  end)

  it("respect masks, also negative ones", function()
    local arena, events, record = Arena.New(), recorder()
    for i, layers in ipairs { 1, 2, 0x80000000 } do
      arena:AddTarget { position = V(3 * i, 0, 0), radius = 1, layers = layers }
    end
    arena:Fire(arena:Define { mask = -3, pierce = 9, onHit = record }, V.zero, V(20, 0, 0))
    arena:Step(1)
    assert.same({ 1, 3 }, column(events, "target"))
  end)

  it("land on a sprite with no thickness, turned into the plane of play", function()
    local arena = room()
    arena:AddTarget { position = V(5, 3, 5), size = V(2, 2, 0), rotation = Q.Euler(90, 25, 0) }
    arena:Fire(arena:Define {}, V(1, 0, 4.7), V(9, 0, 0))
    arena:Step(1)
    assert.equal(0, arena:Count())
  end)
end)

describe("a locked bullet", function()
  it("turns at its rate, within the plane of play, and hits only its target", function()
    local arena, events, record = Arena.New { min = V(-50, -50, 0), max = V(50, 50, 0) }, recorder()
    arena:AddTarget { position = V.zero, radius = 3 }
    local boss = arena:AddTarget { position = V(-20, 0, 0), radius = 1 }
    local id = arena:Fire(arena:Define { turnRate = 90, onHit = record }, V.zero, V(5, 0, 0))
    assert.is_true(arena:Lock(id, boss))
    arena:Step(0.5)
    near(V.Angle(arena:Velocity(id), V.right), 45, 0.045)
    near(arena:Velocity(id).magnitude, 5, 0.005)
    for _ = 1, 200 do
      arena:Step(0.05)
    end
    assert.same({ boss }, column(events, "target"))
  end)

  it("hits a target that it is switched to while passing through it", function()
    local arena, events, record = Arena.New(), recorder()
    local passed, boss =
      arena:AddTarget { position = V(5, 0, 0), radius = 2 }, arena:AddTarget { position = V(20, 0, 0), radius = 1 }
    local id = arena:Fire(arena:Define { pierce = 9, onHit = record }, V.zero, V(5, 0, 0))
    arena:Lock(id, boss)
    arena:Step(1)
    arena:RemoveTarget(boss)
    for _ = 1, 5 do
      arena:Lock(id, passed)
      arena:Step(0.1)
    end
    assert.same({ passed }, column(events, "target"))
  end)

  it("flies straight once its target is removed or it is unlocked", function()
    for _, release in ipairs { "RemoveTarget", "Lock" } do
      local arena = Arena.New()
      local boss = arena:AddTarget { position = V(0, 0, 9), radius = 1 }
      local id = arena:Fire(arena:Define {}, V.zero, V.right)
      arena:Lock(id, boss)
      arena:Step(1)
      arena:MoveTarget(boss, V(9, 0, 0))
      arena[release](arena, release == "Lock" and id or boss)
      arena:Step(1)
      at(arena:Position(id), { 0, 0, 2 })
    end
  end)
end)

describe("queries", function()
  it("OverlapSphere agrees with brute force while targets come, move and go", function()
    local random, arena = support.random(5), Arena.New()
    local targets = randomTargets(arena, random, 60)
    for round = 1, 200 do
      local id = random.integer(1, 60 + round)
      if targets[id] and round % 2 == 0 then
        targets[id].position = V.Clone(random.vector(10))
        assert.is_true(arena:MoveTarget(id, targets[id].position))
      else
        assert.equal(targets[id] ~= nil, arena:RemoveTarget(id))
        targets[id] = nil
      end
      for new, target in pairs(randomTargets(arena, random, 1)) do
        targets[new] = target
      end
      local center, want = V.Clone(random.vector(10)), {}
      for other, target in pairs(targets) do
        if target.layers == 2 and distance(target, center) <= 5 then want[#want + 1] = other end
      end
      table.sort(want, function(a, b)
        local nearer = distance(targets[a], center) - distance(targets[b], center)
        return nearer < 0 or nearer == 0 and a < b
      end)
      assert.same(want, arena:OverlapSphere(center, 5, 2))
    end
  end)

  it("Cast lists the targets up to the first wall", function()
    local arena = room()
    for _, place in ipairs { V(8, 0, 5), V(4, 0, 6.4), V(1, 0, 5), V(14, 0, 5) } do
      arena:AddTarget { position = place, radius = 1 }
    end
    local ids, stop = arena:Cast(V(1, 0, 5), V(1e9, 3, 5))
    assert.same({ 3, 1 }, ids)
    at(stop, { 10, 0, 5 })
    ids, stop = arena:Cast(V(1, 0, 5), V(20, 0, 5), 0.5)
    assert.same({ 3, 2, 1 }, ids)
    at(stop, { 9.5, 0, 5 })
    ids, stop = arena:Cast(V(1, 0, 5), V(3, 0, 5), nil, 2)
    assert.same({}, ids)
    at(stop, { 3, 0, 5 })
  end)
end)
