local support, scenes = require "spec.support", require "spec.arena.scenes"
local ricochet = require "ricochet"
local V, Arena = ricochet.Vector3, ricochet.Arena
local at, refuses, room = support.at, support.refuses, scenes.room

local function kilobytesInUse()
  collectgarbage()
  collectgarbage()
  return collectgarbage "count"
end

describe("ids", function()
  it("are never given twice, and a stale one touches nothing", function()
    local random, arena, live, last = support.random(1), room(), {}, 0
    local kind = arena:Define {}
    for i = 1, 3000 do
      local id = arena:Fire(kind, V(i / 300, 0, 1), V.zero, i)
      assert(id > last)
      live[id], last = i, id
      local victim = random.integer(1, id)
      assert.equal(live[victim] ~= nil, arena:Remove(victim))
      live[victim] = nil
      if i % 500 == 0 then arena:Step(0) end
    end
    for id = -1, last + 1 do
      assert(arena:Data(id) == live[id])
      assert(arena:SetVelocity(id, V.zero) == (live[id] ~= nil))
      if live[id] then at(arena:Position(id), { live[id] / 300, 0, 1 }) end
    end
  end)

  it("keep bullets and targets apart", function()
    local arena = room()
    local fish, shot = arena:AddTarget { position = V.one, radius = 1 }, arena:Fire(arena:Define {}, V.one, V.one)
    assert.is_false(arena:Remove(fish) or arena:Lock(fish) or arena:SetTimer(fish, 1))
    assert.is_false(arena:RemoveTarget(shot) or arena:MoveTarget(shot, V.one))
    assert.is_nil(arena:Rotation(shot) or arena:Position(2 ^ 60))
    at(arena:Position(fish), { 1, 0, 1 })
  end)
end)

describe("reading bullets", function()
  it("can reuse a vector of any sort", function()
    local arena = room()
    local id = arena:Fire(arena:Define {}, V(1, 0, 2), V(3, 0, 4))
    for _, out in ipairs { V(), {} } do
      assert.is_true(rawequal(out, arena:Position(id, out)))
      at(out, { 1, 0, 2 })
      at(arena:Velocity(id, out), { 3, 0, 4 })
    end
    refuses("Vector3 expected, got Quaternion", arena.Position, arena, id, ricochet.Quaternion())
  end)

  it("visits once each bullet that was alive at the start and still is", function()
    local arena, seen = room(), {}
    local kind = arena:Define {}
    assert.same({}, { arena:Bullets()() })
    for i = 1, 100 do
      arena:Fire(kind, V(1, 0, 2), V(3, 0, 4), i)
    end
    assert.same({ 1, 1, 0, 2, 3, 0, 4, 1 }, { arena:Bullets()() })
    for id, _, _, _, _, _, _, data in arena:Bullets() do
      seen[#seen + 1] = data
      assert.equal(2 * #seen - 1, data)
      arena:Remove(id)
      arena:Remove(id + 1)
      arena:Fire(kind, V.one, V.one)
      arena:Step(0.1)
    end
    assert.equal(50, #seen)
  end)
end)

describe("listing", function()
  it("describes the walls, the targets and a bullet's kind", function()
    local arena, turn = room(), ricochet.Quaternion.Euler(0, 30, 0)
    arena:AddObstacle("Rock", V(1, 2, 3), V(4, 5, 6), turn)
    local walls = arena:Walls()
    assert.same({ "LeftWall", "RightWall", "BackWall", "ForwardWall", "Rock" }, scenes.column(walls, "name"))
    assert.equal("(10, 0, 0)(-1, 0, 0)", tostring(walls[2].point) .. tostring(walls[2].normal))
    assert.is_true(walls[5].center == V(1, 0, 3) and walls[5].size == V(4, 5, 6) and walls[5].rotation == turn)

    for i = 1, 2 do
      arena:AddTarget { position = V.one, radius = i, data = "carp" }
    end
    arena:MoveTarget(arena:AddTarget { position = V.one, size = V.one, layers = 4 }, V.right, turn)
    arena:RemoveTarget(1)
    local ball, box = support.unpack(arena:Targets())
    assert.same({ 2, 2, "carp", 1, 3, 4 }, { ball.id, ball.radius, ball.data, ball.layers, box.id, box.layers })
    assert.is_true(box.position == V.right and box.size == V.one and box.rotation == turn)

    local kind = arena:Define { radius = 0.5, onHit = false }
    refuses("a kind cannot be changed", function() kind.radius = 1 end)
    assert.equal(kind, arena:Kind(arena:Fire(kind, V.one, V.one)))
    assert.same({ 1, 0.5 }, { kind.number, kind.radius, kind.other, arena:Kind(2) })
  end)
end)

describe("a clone", function()
  it("goes the same way, on its own", function()
    local random, data = support.random(2), {}
    local arena = scenes.convex(random, 3)
    local kind = arena:Define { pierce = 1, lifetime = 3, turnRate = 40 }
    for _ = 1, 200 do
      arena:Fire(kind, random.vector(4), random.vector(30), data)
    end
    for id = 1, 10 do
      arena:Lock(id, arena:AddTarget { position = random.vector(8), radius = 1 })
    end
    arena:Step(0.3)
    local clone, before = arena:Clone(), arena:Checksum()
    local function play(which)
      which:RemoveWall "box1"
      assert.equal(data, which:Data(which:Fire(kind, V.zero, V.one, data)))
      for _ = 1, 20 do
        which:Step(0.1)
      end
      return which:Checksum()
    end
    local after = play(arena)
    assert.equal(before, clone:Checksum())
    assert.equal(after, play(clone))
    assert.is_true(after ~= before and after:match "^%x+$" ~= nil)
  end)
end)

describe("memory", function()
  it("is at most 128 bytes a bullet, and a clone takes only what is left", function()
    local arena, before, from, count = room(), kilobytesInUse(), V(5, 0, 5), 2 ^ 16
    local kind = arena:Define {}
    for _ = 1, count do
      arena:Fire(kind, from, from)
    end
    arena:Step(1)
    assert.is_true((kilobytesInUse() - before) * 1024 / count <= 128)
    for id = 11, count do
      arena:Remove(id)
    end
    arena = arena:Clone()
    assert.is_true(kilobytesInUse() - before < 100)
    assert.equal(10, arena:Count())
  end)

  it("is at most 208 bytes a bullet that curves", function()
    local arena, before, from, count = room(), kilobytesInUse(), V(5, 0, 5), 2 ^ 14
    local kind = arena:Define { angularVelocity = V(0, 90, 0), drag = 0.1, timer = 9 }
    for _ = 1, count do
      arena:Fire(kind, from, from)
    end
    arena:Step(0.1)
    assert.is_true((kilobytesInUse() - before) * 1024 / count <= 208)
  end)

  it("does not grow in a step among fish on paths, solids and curving bullets", function()
    local random, arena = support.random(4), room()
    local path = ricochet.Path.Through({ V(1, 0, 1), V(9, 0, 3), V(4, 0, 9), V(1, 0, 1) }, 3)
    for i = 1, 40 do
      arena:AddTarget { path = path, start = -i / 13, loop = true, radius = 0.2, solid = i == 1 }
    end
    local kind = arena:Define { pierce = math.huge, angularVelocity = V(0, 40, 0) }
    for _ = 1, 300 do
      arena:Fire(kind, V(5, 0, 5), random.vector(9))
    end
    assert.equal(0, support.garbage(function() arena:Step(0.01) end))
  end)

  it("does not grow in a step without handlers", function()
    local random, arena = support.random(3), room()
    local kind = arena:Define { pierce = 3 }
    for i = 1, 500 do
      arena:Fire(kind, V(5, 0, 5), random.vector(9), i)
    end
    arena:AddTarget { position = V(2, 0, 2), radius = 1 }
    assert.equal(0, support.garbage(function() arena:Step(0.1) end))
    assert.is_true(arena:Count() < 500)
  end)

  it("lets go of the data of whatever has ended", function()
    local arena, held = room(), setmetatable({}, { __mode = "k" })
    local function data()
      local value = {}
      held[value] = true
      return value
    end
    arena:Fire(arena:Define { lifetime = 1 }, V.one, V.one, data())
    arena:Fire(arena:Define { lifetime = 1, onEnd = function() end }, V.one, V.one, data())
    arena:Remove(arena:Fire(arena:Define {}, V.one, V.one, data()))
    arena:RemoveTarget(arena:AddTarget { position = V.one, radius = 1, data = data() })
    arena:Step(1)
    kilobytesInUse()
    assert.is_nil(next(held))
  end)
end)

describe("bad input", function()
  it("is named, and changes nothing", function()
    local arena, nan, one = room(), 0 / 0, V.one
    local kind = arena:Define {}
    local id = arena:Fire(kind, one, one)
    local before = arena:Checksum()
    for _, row in ipairs {
      { "unknown option 'bouncyness'", "Define", { bouncyness = 1 } },
      { "unknown option '1'", "Define", { 5 } },
      { "field 'bounciness': number from 0 to 1 expected, got 1.5", "Define", { bounciness = 1.5 } },
      { "field 'radius': finite number expected, got inf", "Define", { radius = math.huge } },
      { "field 'lifetime': 0 or more expected, got -1", "Define", { lifetime = -1 } },
      { "field 'turnRate': finite number expected, got nan", "Define", { turnRate = nan } },
      { "field 'pierce': whole number expected, got 0.5", "Define", { pierce = 0.5 } },
      { "field 'mask': number from", "Define", { mask = 2 ^ 32 } },
      { "field 'gravity': magnitude within 1e9", "Define", { gravity = V(0, 2e9, 0) } },
      { "field 'onHit': function expected, got string", "Define", { onHit = "catch" } },
      { "table expected, got no value", "Define" },
      { "kind expected, got number", "Fire", 1, one, one },
      { "kind of this arena expected", "Fire", room():Define {}, one, one },
      { "finite vector expected, got (1, nan, 0)", "Fire", kind, V(1, nan), one },
      { "coordinates within 1e9", "Fire", kind, V(-2e9, 0, 0), one },
      { "magnitude within 1e9", "SetVelocity", id, one * 9e8 },
      { "Vector3 expected, got no value", "Fire", kind, one },
      { "whole number expected, got 1.5", "Remove", 1.5 },
      { "number expected, got boolean", "Position", false },
      { "number from 0 to 60 expected, got -1", "Step", -1 },
      { "number from 0 to 60 expected, got 61", "Predict", kind, one, one, 61 },
      { "number expected, got no value", "Predict", kind, one, one },
      { "already a wall named 'LeftWall'", "AddObstacle", "LeftWall", one, one },
      { "nonzero normal expected, got zero", "AddWall", "A", one, V.zero },
      { "nonzero normal expected, got one along a flat axis", "AddWall", "A", one, V.up },
      { "string expected, got number", "AddWall", 5, one, one },
      { "size of 0 or more", "AddObstacle", "A", one, -one },
      { "finite rotation", "AddObstacle", "A", one, one, ricochet.Quaternion(nan) },
      { "field 'position': Vector3 expected, got nil", "AddTarget", { radius = 1 } },
      { "got none", "AddTarget", { position = one } },
      { "got both", "AddTarget", { velocity = one, radius = 1, path = ricochet.Path.Line({ one, one }, 1) } },
      { "number expected, got no value", "OverlapSphere", one },
    } do
      refuses(row[1], arena[row[2]], arena, support.unpack(row, 3))
      assert.equal(before, arena:Checksum())
    end
    refuses("Arena expected, got number", arena.Step, 1)
    refuses("Arena expected, got Vector3", arena.Step, one, 1)
    refuses("field 'max': Vector3 expected", Arena.New, { min = one })
    refuses("max.x is less than min.x", Arena.New, { min = one, max = V.zero })
  end)

  it("includes too many walls and kinds", function()
    local arena, options = Arena.New(), {}
    for i = 1, 4096 do
      arena:AddWall("Wall" .. i, V(i, 0, 0), V.one)
    end
    refuses("too many walls (the limit is 4096)", arena.AddWall, arena, "A", V.one, V.one)
    for _ = 1, 65535 do
      arena:Define(options)
    end
    assert.equal(65536, arena:Define(options).number)
    refuses("too many kinds (the limit is 65536)", arena.Define, arena, options)
  end)
end)
