local support, scenes = require "spec.support", require "spec.arena.scenes"
local ricochet, Sketch = require "ricochet", require "ricochet.sketch"
local V, refuses = ricochet.Vector3, support.refuses

local function texts(svg)
  local found = {}
  for text in svg:gmatch "<text[^>]*>(.-)</text>" do
    found[text] = true
  end
  return found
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
    local svg = Sketch.New():Box(V.zero, V(2, 9, 2), ricochet.Quaternion.Euler(0, 45, 0)):Svg()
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
      ["bad plane"] = function() Sketch.New { plane = "YZ" } end,
    } do
      refuses(message, body)
      refuses("sketch_spec.lua", body)
    end
    assert.equal(Sketch.New():Svg(), sketch:Svg())
  end)
end)
