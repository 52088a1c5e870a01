local support, scenes, model = require "spec.support", require "spec.arena.scenes", require "spec.arena.model"
local ricochet = require "ricochet"
local V, Arena = ricochet.Vector3, ricochet.Arena
local at, alike, near = support.at, support.alike, support.near

-- Targets of every shape and motion, partway through their round.
local function newReef(random, count)
  local arena, targets = Arena.New(), {}
  for id = 1, count do
    targets[id] = model.randomTarget(random, random.pick { "still", "straight", "Line", "Bezier" }, 6)
    targets[id].options.solid, targets[id].options.layers = id % 3 == 0, random.pick { 1, 1, 2 }
    scenes.addModelled(arena, targets[id])
  end
  arena:Step(random.number(0, 2))
  return arena, targets
end

describe("Distance", function()
  it("is the model's, inside and out, now and at other times", function()
    local random = support.random(1)
    local arena, targets = newReef(random, 60)
    for id, target in ipairs(targets) do
      for _, time in ipairs { arena:Time(), random.number(0, 5), random.number(0, 5) } do
        local point = model.add(model.place(target, time), random.vector(random.pick { 0.5, 4 }))
        near(arena:Distance(id, point, time ~= arena:Time() and time or nil), model.distance(target, point, time), 1e-6)
      end
    end
  end)
end)

describe("OverlapSphere", function()
  it("lists moving targets and solids as the model does, the nearest surface first", function()
    local random, found = support.random(2), 0
    local arena, targets = newReef(random, 40)
    for _ = 1, 30 do
      arena:Step(random.number(0, 0.2))
      local center, want, distances = random.vector(6), {}, {}
      for id, target in ipairs(targets) do
        distances[id] = model.distance(target, center, arena:Time())
        if distances[id] <= 3 then table.insert(want, id) end
      end
      table.sort(want, function(a, b) return distances[a] < distances[b] end)
      assert.same(want, arena:OverlapSphere(center, 3))
      found = found + #want
    end
    assert.is_true(found > 50)
  end)
end)

describe("Raycast", function()
  it("stops where marching through the model does", function()
    local hits, misses = 0, 0
    for seed = 1, 12 do
      local random = support.random(seed)
      local arena, targets = newReef(random, 12)
      for _ = 1, 8 do
        local from, radius = V.Normalize(random.vector(1)) * 30, random.pick { 0, 0.5 }
        local way = V.Normalize(V.Clone(random.vector(4)) - from)
        local travelled, gap, nearest, nearestPart = 0, 0, nil, nil
        repeat
          travelled, gap = travelled + gap, math.huge
          for id, target in ipairs(targets) do
            local distance, part = model.distance(target, from + way * travelled, arena:Time())
            if target.options.layers == 1 and distance - radius < gap then
              gap, nearest, nearestPart = distance - radius, id, part
            end
          end
        until gap < 1e-9 or travelled > 60
        local hit = arena:Raycast(from, from + way * 60, radius, 1)
        if travelled > 60 then
          assert.is_nil(hit)
          misses = misses + 1
        else
          assert.same({ nearest, nearestPart }, { hit.target, hit.part })
          near(hit.distance, travelled, 1e-5)
          alike(hit.position, from + way * travelled, 1e-5)
          local outward = model.distance(targets[nearest], hit.position + hit.normal * 1e-4, arena:Time())
          near(outward - radius, 1e-4, 1e-6)
          hits = hits + 1
        end
      end
    end
    assert.is_true(hits > 20 and misses > 10)
  end)

  it("names a wall or an obstacle whatever the mask, and gives the ball's centre", function()
    local arena = scenes.room()
    arena:AddObstacle("Rock", V(2, 0, 5), V(2, 2, 2))
    for _, case in ipairs { { V.right, "RightWall", 4.5 }, { V.left, "Rock", 1.5 } } do
      local way, hit = case[1], arena:Raycast(V(5, 0, 5), V(5, 0, 5) + case[1] * 99, 0.5, 0)
      assert.same({ case[2] }, { hit.wall, hit.target })
      near(hit.distance, case[3])
      alike(hit.position, V(5, 0, 5) + way * case[3])
      alike(hit.normal, -way)
    end
    assert.is_nil(arena:Raycast(V(5, 0, 5), V(9, 0, 5)))
    assert.is_nil(arena:Raycast(V(5, 0, 5), V(5, 0, 5)))
  end)

  it("ignores what it starts inside", function()
    for _, solid in ipairs { false, true } do
      local arena = Arena.New()
      arena:AddTarget { position = V.zero, radius = 2, solid = solid, data = "shooter" }
      arena:AddTarget { position = V(9, 0, 0), radius = 1, solid = solid, data = "victim" }
      assert.equal("victim", arena:Raycast(V.right, V(20, 0, 0)).targetData)
    end
  end)
end)

describe("Cast", function()
  it("stops at a solid of its layers, which it does not list", function()
    local arena = Arena.New()
    for x = 3, 9, 3 do
      arena:AddTarget { position = V(x, 0, 0), radius = 1, solid = x == 6, layers = x == 6 and 2 or 1 }
    end
    local ids, stop = arena:Cast(V.zero, V(20, 0, 0))
    assert.same({ 1 }, ids)
    at(stop, { 5, 0, 0 })
    assert.same({ 1, 3 }, (arena:Cast(V.zero, V(20, 0, 0), 0, 1)))
  end)
end)

describe("OverlapBullets", function()
  it("lists the bullets that touch the sphere in firing order, among few or many", function()
    for _, count in ipairs { 20, 600 } do
      local random, arena, radii, found = support.random(count), Arena.New { min = V.one * -9, max = V.one * 9 }, {}, 0
      local kinds = { arena:Define {}, arena:Define { radius = 2 }, arena:Define { angularVelocity = V(0, 99, 0) } }
      for _ = 1, count do
        local kind = random.pick(kinds)
        radii[arena:Fire(kind, random.vector(6), random.vector(20))] = kind.radius
      end
      for round = 1, 40 do
        if round % 10 == 0 then arena:Step(0.3) end
        arena:Remove(random.integer(1, 4 * count))
        arena:SetPosition(random.integer(1, count), random.vector(6))
        local center, want = random.vector(8), {}
        for id, x, y, z in arena:Bullets() do
          if model.apart(center, { x = x, y = y, z = z }) <= 4 + radii[id] then table.insert(want, id) end
        end
        assert.same(want, arena:OverlapBullets(center, 4))
        found = found + #want
      end
      assert.is_true(found > count)
    end
  end)
end)

describe("bad queries", function()
  it("are refused by cause, and change nothing", function()
    scenes.refusesEach(scenes.room(), {
      { "Vector3 expected, got no value", "Raycast", V.one },
      { "finite vector expected", "Raycast", V.one, V(math.huge, 0, 0) },
      { "number from 0", "Raycast", V.one, V.zero, -1 },
      { "whole number expected, got 0.5", "Raycast", V.one, V.zero, 0, 0.5 },
      { "number expected, got no value", "OverlapBullets", V.one },
      { "number from 0", "OverlapBullets", V.one, -1 },
    })
  end)
end)
