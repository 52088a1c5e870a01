local support, scenes = require "spec.support", require "spec.arena.scenes"
local ricochet, Sketch = require "ricochet", require "ricochet.sketch"
local V, Q, refuses = ricochet.Vector3, ricochet.Quaternion, support.refuses

local function texts(svg)
  local found = {}
  for text in svg:gmatch "<text[^>]*>(.-)</text>" do
    found[text] = true
  end
  return found
end

-- The points of each element that has this text among its attributes, in pixels.
local function shapes(svg, element, attribute)
  local found = {}
  for list, rest in svg:gmatch("<" .. element .. ' points="(.-)"(.-)/>') do
    if rest:find(attribute, 1, true) then
      local points = {}
      for x, y in list:gmatch "(%S+),(%S+)" do
        points[#points + 1] = V(tonumber(x), tonumber(y))
      end
      found[#found + 1] = points
    end
  end
  return found
end

local function placeOf(svg, label)
  local x, y = svg:match('<text x="([^"]*)" y="([^"]*)"[^>]*>' .. label .. "<")
  return V(tonumber(x), tonumber(y))
end

-- A unit is 64 pixels, and the origin is at (320, 320).
local function square() return Sketch.New { min = V(-5, 0, -5), max = V(5, 0, 5) } end

local function tileMap(side)
  local arena = ricochet.Arena.New { min = V.zero, max = V(side, side, 0) }
  for x = 0, side - 1 do
    for y = 0, side - 1 do
      arena:AddObstacle(("t%dx%d"):format(x, y), V(x + 0.5, y + 0.5), V.one)
    end
  end
  return arena
end

describe("a sketch", function()
  it("fits its content at any size, and numbers its scale", function()
    for unit, tick in pairs { [1e-7] = "1e-07", [1] = "1", [1e9] = "1000000000" } do
      local svg =
        Sketch.New():Arrow(V.zero, V(4, 0, 2) * unit):Path({ V.zero, V(-unit, 0, 0) }):Circle(V.zero, unit):Svg()
      local width, height = svg:match 'width="(.-)" height="(.-)"'
      assert.is_true(tonumber(width) > 640 and tonumber(width) < 800 and texts(svg)[tick])
      for x, y in svg:gmatch '[ "](%-?[%d.]+),(%-?[%d.]+)' do
        support.near(tonumber(x), 320, 320.1)
        support.near(tonumber(y), height / 2, height / 2 + 0.1)
      end
    end
  end)

  it("draws nothing, a lone point and a lone wall", function()
    local arena = ricochet.Arena.New()
    arena:AddWall("Ground", V(0, 3, 0), V.up)
    for _, sketch in ipairs {
      Sketch.New(),
      Sketch.New():Point(V(1e9, 0, 5)):Arrow(V(1e9, 0, 5), V.zero),
      Sketch.New():Arena(arena),
    } do
      assert.is_nil(sketch:Svg():find "nan" or sketch:Svg():find "inf")
    end
    assert.is_true(texts(Sketch.New():Arena(arena):Svg()).Ground)
  end)

  it("takes the plane that it is given, or else the one that its content lies in", function()
    assert.is_true(texts(Sketch.New():Arrow(V.zero, V(1, 1, 0)):Svg()).y)
    assert.is_true(texts(Sketch.New():Arrow(V.zero, V.one):Svg()).z)
    assert.is_true(texts(Sketch.New({ plane = "xy" }):Arrow(V.zero, V.one):Svg()).y)
    local flat = ricochet.Arena.New { min = V.zero, max = V(9, 9, 0) }
    assert.is_true(texts(Sketch.New():Arena(flat):Point(V.one):Point(V.zero):Svg()).Floor)
  end)

  it("cuts slanted walls at the floor", function()
    local arena = ricochet.Arena.New { min = V(100, 10, 100), max = V(120, 16, 110) }
    arena:AddWall("Ramp", V(104, 10, 0), V(1, 1, 0))
    assert.is_true(texts(Sketch.New():Arena(arena):Svg())["104"])
  end)

  it("keeps labels as text", function()
    local svg = Sketch.New({ title = "</text>&" }):Point(V.zero, '<b a="1%">鱼 é\n\0\255\237\160\128'):Svg()
    assert.is_true(texts(svg)['&lt;b a="1%"&gt;鱼 é ���'] and texts(svg)["&lt;/text&gt;&amp;"])
    refuses("bad color", Sketch.Point, Sketch.New(), V.zero, { color = '"/><script>' })
  end)

  it("outlines a turned box", function()
    local svg = Sketch.New():Box(V.zero, V(2, 9, 2), Q.Euler(0, 45, 0)):Svg()
    for _, corner in ipairs { "320.0,35.6", "604.4,320.0", "320.0,604.4", "35.6,320.0" } do
      assert.truthy(svg:find(corner, 1, true))
    end
  end)

  it("shows all of an arena", function()
    local arena = scenes.room()
    arena:AddObstacle("Rock", V(2, 0, 2), V.one)
    arena:AddWall("Shut out", V(50, 0, 0), V.left)
    arena:AddTarget { position = V(7, 0, 7), radius = 1, data = "carp" }
    arena:Fire(arena:Define {}, V(5, 0, 5), V(1e9, 0, 0))
    local svg = Sketch.New():Arena(arena):Svg()
    local found = texts(svg)
    assert.is_true(found.LeftWall and found.ForwardWall and found.Rock and found.carp and not found["Shut out"])
    assert.truthy(svg:find '<circle cx="320.0" cy="320.0"')
  end)

  it("rounds a box's corners, and makes a capsule of one length", function()
    for _, size in ipairs { V(4, 0, 2), V(4, 0, 0) } do
      local arena = ricochet.Arena.New()
      local id = arena:AddTarget { position = V.zero, size = size, radius = 1, rotation = Q.Euler(0, 30, 0) }
      local outline = shapes(square():Arena(arena):Svg(), "polygon", "teal")[1]
      assert.is_true(#outline >= 24)
      for _, point in ipairs(outline) do
        support.near(arena:Distance(id, V(point.x - 320, 0, 320 - point.y) / 64), 0, 0.01)
      end
    end
  end)

  it("places a target's parts, and labels it once, above them all", function()
    local arena = ricochet.Arena.New()
    local parts = { { size = V.one }, { position = V(-2, 0, 0), radius = 1 } }
    arena:AddTarget { position = V(1, 0, 0), rotation = Q.Euler(0, 90, 0), parts = parts, data = "shark" }
    local svg = square():Arena(arena):Svg()
    assert.truthy(svg:find '<circle cx="384.0" cy="192.0" r="64.0"')
    assert.equal(1, #shapes(svg, "polygon", "teal"))
    assert.equal(1, select(2, svg:gsub("shark", "")))
    support.at(placeOf(svg, "shark"), { 384, 120 }, 5)
  end)

  it("draws a school's path once, at the offset of its first fish", function()
    local arena, path = ricochet.Arena.New(), ricochet.Path.Line({ V(-4, 0, 0), V(4, 0, 0) }, 1)
    for z = 1, 3 do
      arena:AddTarget { path = path, position = V(0, 0, z), radius = 0.1 }
    end
    local lines = shapes(square():Arena(arena):Svg(), "polyline", "dasharray")
    assert.equal(1, #lines)
    support.at(lines[1][1], { 64, 256 })
    support.at(lines[1][#lines[1]], { 576, 256 })
  end)

  it("follows a path into every corner", function()
    local corners = {}
    for i = 0, 150 do
      corners[i + 1] = V(i / 15 - 5, 0, i % 2)
    end
    local svg = square():Path(ricochet.Path.Line(corners, 7), { color = "red" }):Svg()
    local line = shapes(svg, "polyline", "red")[1]
    for _, corner in ipairs(corners) do
      local nearest = math.huge
      for _, point in ipairs(line) do
        nearest = math.min(nearest, point:Distance(V(320 + 64 * corner.x, 320 - 64 * corner.z)))
      end
      assert.is_true(nearest < 2)
    end
    assert.is_nil(Sketch.New():Path(ricochet.Path.Bezier({ V.one, V.one }, 1)):Svg():find "nan")
  end)

  it("drops the labels of a crowd, and only of that sort", function()
    local arena = tileMap(5)
    arena:AddTarget { position = V.one, radius = 1, data = "tank" }
    arena:AddTarget { position = V(3, 3), radius = 1, solid = true, data = "door" }
    local found = texts(Sketch.New():Arena(arena):Point(V.one, "mine"):Svg())
    assert.is_true(found.tank and found.door and found.mine and found.Floor and not found.t0x0)
    arena:RemoveWall "t4x4"
    assert.is_true(texts(Sketch.New():Arena(arena):Svg()).t0x0)
  end)

  it("crops a tile map to the tiles in the box, each with its name inside it", function()
    local svg = Sketch.New({ min = V(10, 10), max = V(14, 12) }):Arena(tileMap(30)):Svg()
    assert.equal(8, #shapes(svg, "polygon", "fill-opacity"))
    assert.is_true(texts(svg).y and not texts(svg).t9x10 and not texts(svg).Floor)
    support.at(placeOf(svg, "t10x10"), { 80, 240 }, 5)
    support.at(placeOf(svg, "t13x11"), { 560, 80 }, 5)
  end)

  it("keeps what crosses a crop or lies on its edge, and widens a crop that has no area", function()
    local sketch = square():Path({ V(-9, 0, 0), V(9, 0, 0) }, "across"):Point(V(5, 0, 3), "edge")
    local svg = sketch:Point(V(6, 0, 0), "beyond"):Svg()
    assert.is_true(texts(svg).across and texts(svg).edge and not texts(svg).beyond)
    assert.truthy(svg:find '<clipPath id="crop"><rect width="640.0" height="640.0"/>')
    for _, max in ipairs { V.zero, V.right } do
      assert.is_true(texts(Sketch.New({ min = V.zero, max = max }):Point(V.zero, "here"):Svg()).here)
    end
  end)

  it("saves, or names the path that it cannot write", function()
    local path, sketch = os.tmpname(), Sketch.New():Point(V.one)
    assert.equal(sketch:Svg(), support.read(sketch:Save(path)))
    refuses("cannot write " .. path .. "/a.svg", sketch.Save, sketch, path .. "/a.svg")
    os.remove(path)
  end)

  it("names bad input at the caller's line, and stays as it was", function()
    local sketch = Sketch.New()
    for message, body in pairs {
      ["bad vector (Vector3 expected, got nil)"] = function() sketch:Arrow(V.zero) end,
      ["bad point 2 (finite vector expected"] = function() sketch:Path { V.zero, V(0 / 0) } end,
      ["bad points"] = function() sketch:Path(V.zero) end,
      ["bad radius"] = function() sketch:Circle(V.zero, -1) end,
      ["bad style (unknown option 'colour')"] = function() sketch:Point(V.zero, { colour = "red" }) end,
      ["bad rotation"] = function() sketch:Box(V.zero, V.one, { rotation = 5 }) end,
      ["bad arena"] = function() sketch:Arena {} end,
      ["unknown option 'width'"] = function() Sketch.New { width = 1 } end,
      ["bad max (it is less than min)"] = function() Sketch.New { min = V.one, max = V.zero } end,
      ["bad min (Vector3 expected, got nil)"] = function() Sketch.New { max = V.one } end,
      ["bad plane"] = function() Sketch.New { plane = "YZ" } end,
    } do
      refuses(message, body)
      refuses("sketch_spec.lua", body)
    end
    assert.equal(Sketch.New():Svg(), sketch:Svg())
  end)
end)
