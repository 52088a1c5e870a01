local support, model = require "spec.support", require "spec.arena.model"
local ricochet = require "ricochet"
local V, Path = ricochet.Vector3, ricochet.Path
local at, alike, near, refuses = support.at, support.alike, support.near, support.refuses

local function randomPoints(random, count)
  local points = {}
  for i = 1, count do
    points[i] = random.vector(10)
  end
  return points
end

local function zigzag(count)
  local points = {}
  for i = 1, count do
    points[i] = V(i - 1, i % 2, 0)
  end
  return points
end

describe("Path.Bezier", function()
  it("follows de Casteljau's construction at every degree", function()
    local random = support.random(1)
    for count = 2, 16 do
      local points, seconds = randomPoints(random, count), random.number(0.5, 9)
      local path = Path.Bezier(points, seconds)
      assert.equal(seconds, path.duration)
      for share = 1 / 32, 1, 1 / 16 do
        local position, derivative = model.bezier(points, share)
        alike(path:Position(share * seconds), position, 1e-7)
        alike(path:Velocity(share * seconds) * seconds, derivative, 1e-6)
      end
    end
  end)

  it("has the length of a parabola's arc", function()
    local path = Path.Bezier({ V.zero, V(0.5, 0, 0), V(1, 1, 0) }, 3)
    near(path.length, math.sqrt(5) / 2 + math.log(2 + math.sqrt(5)) / 4, 1e-5)
  end)
end)

describe("Path.Line", function()
  it("runs along its pieces at one speed, past repeated points", function()
    local random = support.random(2)
    for count = 2, 20 do
      local points = randomPoints(random, count)
      local repeated = random.integer(1, count)
      table.insert(points, repeated, points[repeated])
      local path, length = Path.Line(points, 4), model.polylineLength(points)
      near(path.length, length)
      for _ = 1, 20 do
        local time = random.number(0, 4)
        alike(path:Position(time), model.polyline(points, time / 4))
        near(path:Velocity(time).magnitude, length / 4)
      end
    end
  end)

  it("takes 65,536 points", function()
    at(Path.Line(zigzag(65536), 65535):Position(60000.25), { 60000.25, 0.75, 0 }, 1e-5)
  end)
end)

describe("Path.Through", function()
  it("is the centripetal Catmull-Rom curve, closed if it ends where it began", function()
    for seed = 1, 6 do
      local ring, trace = randomPoints(support.random(seed), 5), {}
      local function point(i) return ring[(i - 1) % 5 + 1] end
      for i = 1, 5 do
        for share = 0, 1, 1 / 128 do
          trace[#trace + 1] = model.catmullRom(point(i - 1), point(i), point(i + 1), point(i + 2), share)
        end
      end
      ring[6] = ring[1]
      local path, length = Path.Through(ring, 1), model.polylineLength(trace)
      near(path.length, length, length / 1000)
      for share = 0, 1, 1 / 8 do
        alike(path:Position(share), model.polyline(trace, share), length / 200)
      end
      near(V.Angle(path:Velocity(1e-9), path:Velocity(1 - 1e-9)), 0, 0.1)
    end
  end)

  it("keeps its speed to 1%, however unevenly the points lie", function()
    for seed = 1, 20 do
      local random = support.random(seed)
      local points = randomPoints(random, random.integer(2, 9))
      table.insert(points, 2, model.add(points[1], random.vector(random.pick { 0, 0.01, 1 })))
      local path = Path.Through(points, 2)
      alike(path:Position(0), points[1])
      alike(path:Position(2), points[#points])
      for time = 0.001, 2, 0.01 do
        near(path:Velocity(time).magnitude / (path.length / 2), 1, 0.01)
        alike((path:Position(time + 1e-7) - path:Position(time - 1e-7)) / 2e-7, path:Velocity(time), 0.01)
      end
    end
  end)
end)

describe("a path", function()
  local corner = V(3, 4, 0)
  local out, back = Path.Line({ V.zero, corner }, 1), Path.Line({ corner, V(3, 0, 0) }, 4)

  it("can be joined from others, with pauses", function()
    local path = Path.Join { Path.Join { out, Path.Bezier({ corner, corner }, 2) }, back }
    assert.equal(7, path.duration)
    near(path.length, 9)
    at(path:Position(0.5), { 1.5, 2, 0 })
    at(path:Position(2), { 3, 4, 0 })
    at(path:Velocity(2), { 0, 0, 0 })
    at(path:Position(6), { 3, 1, 0 })
    at(path:Velocity(6), { 0, -1, 0 })
  end)

  it("stands still if all its points are one", function()
    for _, form in ipairs { "Bezier", "Line", "Through" } do
      local path = Path[form]({ corner, corner, corner }, 1)
      near(path.length, 0)
      at(path:Position(0.3), { 3, 4, 0 })
      at(path:Velocity(0.3), { 0, 0, 0 })
    end
  end)

  it("clamps the time", function()
    for _, beyond in ipairs { 1, math.huge } do
      at(back:Position(-beyond), { 3, 4, 0 })
      at(back:Position(4 + beyond), { 3, 0, 0 })
    end
  end)

  it("fills a vector that it is given, and then allocates nothing", function()
    for _, filled in ipairs { V(), {} } do
      assert.is_true(rawequal(filled, back:Position(1, filled)))
      at(filled, { 3, 3, 0 })
      assert.equal(0, support.garbage(function() back:Velocity(1, filled) end))
      at(filled, { 0, -1, 0 })
    end
  end)

  it("never changes", function()
    local points = { V(1, 0, 0), V(5, 0, 0) }
    local path = Path.Line(points, 1)
    points[2].x = 99
    path:Position(1).x = 99
    refuses("a Path cannot be changed", function() path.duration = 2 end)
    at(path:Position(1), { 5, 0, 0 })
  end)

  it("is refused by cause if it makes no sense", function()
    local two, long = { V.zero, V.one }, Path.Line(zigzag(40000), 1)
    for _, form in ipairs { "Bezier", "Line", "Through" } do
      refuses("table expected, got number", Path[form], 1, 1)
      refuses("points expected, got 0", Path[form], {}, 1)
      refuses("points expected, got 1", Path[form], { V.one }, 1)
      refuses("field '2': Vector3 expected, got string", Path[form], { V.one, "there" }, 1)
      refuses("field '2': finite vector expected", Path[form], { V.one, V(0 / 0, 0, 0) }, 1)
      refuses("field '1': coordinates within 1e9", Path[form], { V(2e9, 0, 0), V.one }, 1)
      refuses("number expected, got no value", Path[form], two)
      refuses("a duration from 1e-6 to 1e9 seconds expected, got 0", Path[form], two, 0)
      refuses("a duration from 1e-6 to 1e9 seconds expected, got -1", Path[form], two, -1)
      refuses("finite number expected, got inf", Path[form], two, math.huge)
      refuses("the speed would be over 1e9", Path[form], { V.zero, V(1e6, 0, 0) }, 1e-5)
    end
    refuses("2 to 16 points expected, got 17", Path.Bezier, zigzag(17), 1)
    refuses("2 to 65536 points expected, got 65537", Path.Line, zigzag(65537), 1)
    refuses("paths expected, got 0", Path.Join, {})
    refuses("field '2': Path expected, got Vector3", Path.Join, { out, corner })
    refuses("there is a gap: path 3 must begin where path 2 ends", Path.Join, { out, back, back })
    refuses("too many points (the limit is 65536)", Path.Join, { long, long })
    refuses("number expected, got nan", out.Position, out, 0 / 0)
    refuses("Path expected, got number", out.Velocity, 1)
  end)
end)
