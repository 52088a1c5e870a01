local support, ricochet = require "spec.support", require "ricochet"
local V, V2, Q = ricochet.Vector3, ricochet.Vector2, ricochet.Quaternion
local refuses = support.refuses

describe("values in logs and messages", function()
  it("join text on either side", function()
    assert.equal("at (1, 2.5) 7(0, 0, 0, 1)(0, 1, 0)!", "at " .. V2(1, 2.5) .. " " .. 7 .. Q.identity .. V.up .. "!")
    refuses("attempt to concatenate a nil value", function() return V.up .. nil end)
    refuses("attempt to concatenate a table value", function() return {} .. V.up end)
  end)

  it("go through dkjson and plain tables with every bit", function()
    local json, random = require "dkjson", support.random(9)
    for _ = 1, 200 do
      local v = V.Clone(random.vector(10 ^ random.integer(-30, 30)))
      assert.same({ x = v.x, y = v.y, z = v.z }, json.decode(json.encode { at = v }).at)
      assert.same({ x = v.x, y = v.y, z = v.z }, v:ToTable())
    end
    assert.equal('[{"x":0.1,"y":null},{"x":0,"y":0,"z":0,"w":1}]', json.encode { V2(0.1, 1 / 0), Q.identity })
    assert.is_nil(getmetatable(V2.one:ToTable()))
    assert.same({ x = 1, y = 2, z = 3, w = 4 }, Q(1, 2, 3, 4):ToTable())
  end)

  it("have a point under a comma locale", function()
    local script = [[
      assert(os.setlocale("de_DE.UTF-8", "numeric"))
      local V = require("ricochet").Vector3
      print(V(1.5, 2.25e-20, -3), V.__tojson(V(1 / 3, 0.1)), select(2, pcall(V.Bounce, V.up, V.up, 1.5)):match "got.*")
      local svg = require("ricochet.sketch").New { title = 2.5 }:Point(V(0.3), 0.25):Point(V(0, 0, 0.2)):Svg()
      print(svg:find ">[^<]*%d,%d" or svg:find '[xyr]="[^"]*,', svg:match ">(0.25)<", svg:match ">(0.1)<")
    ]]
    assert.equal(
      '(1.5, 2.25e-20, -3)\t{"x":0.3333333333333333,"y":0.1,"z":0}\tgot 1.5)\nnil\t0.25\t0.1\n',
      support.runScript(script, "LOCPATH=locales")
    )
  end)

  it("are not Equal to what is no vector", function()
    assert.is_false(V.up:Equals(nil) or V.up:Equals() or V2.up:Equals(1) or Q.identity:Equals "identity")
  end)
end)

describe("a metamethod that a script puts on a class", function()
  it("takes effect each time, until it is set to nil", function()
    finally(function() V.__tostring, V.__lt, V.__add = nil, nil, nil end)
    V.__tostring = function() return "first" end
    V.__tostring = function(v) return "<" .. v:ToString() .. ">" end
    V.__lt = function(a, b) return a.sqrMagnitude < b.sqrMagnitude end
    V.__add = function() return "sum" end
    assert.same({ "at <(0, 1, 0)>", "(0, 1)", true, "sum" }, { "at " .. V.up, tostring(V2.up), V.up < V.one, V.up + 1 })
    V.__tostring, V.__lt, V.__add = nil, nil, nil
    assert.equal("(1, 2, 1)", tostring(V.up + V.one))
    refuses("attempt to compare", function() return V.up < V.one end)
  end)

  it("or is refused by name", function()
    for _, name in ipairs { "__index", "__newindex", "__call", "__gc", "__metatable" } do
      refuses("Quaternion." .. name .. " cannot be replaced", function() Q[name] = print end)
    end
    refuses("field '__len': function expected, got number", function() V.__len = 3 end)
    V.__index = V
    assert.equal(1, V.up.y)
  end)
end)
