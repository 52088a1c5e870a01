local support = require "spec.support"
local ricochet = require "ricochet"
local V, Q = ricochet.Vector3, ricochet.Quaternion
local at, refuses = support.at, support.refuses

describe("a value", function()
  it("is made from as many components as are given", function()
    at(V(0.1, 2), { 0.1, 2, 0 }, 0)
    at(V.New(nil, "2", 3, 4), { 0, 2, 3 }, 0)
    at(Q(1, 2, 3, 4), { 1, 2, 3, 4 }, 0)
    at(Q.New(), { 0, 0, 0, 0 }, 0)
    refuses("number expected, got table", V.New, 1, {})
    refuses("#1 to 'V' (number expected, got Vector3)", function() V(V.one) end)
  end)

  it("is a userdata of at most 80 bytes whose real metatable is hidden", function()
    assert.equal("userdata", type(V()))
    assert.is_true(rawequal(V, getmetatable(V())) and rawequal(Q, getmetatable(Q())))
    if _VERSION >= "Lua 5.4" then assert.is_true(support.garbage(V.New) <= 80 * 100) end -- older headers are larger
  end)

  it("has fields and properties", function()
    local v = V()
    v.x, v.y, v.z = 2, 3, 6
    assert.same({ 2, 3, 6, 7, 49 }, { v.x, v.y, v.z, v.magnitude, v.sqrMagnitude })
    assert.same({ 2, 3, 6 }, { v:Get() })
    at(v.normalized, { 2 / 7, 3 / 7, 6 / 7 })
  end)

  it("reads an unknown field as nil, and refuses to write one", function()
    local v = V.one
    for _, key in ipairs { "w", "{", "", "xx", "x\0", "zero", "speed", 1, true, {} } do
      assert.is_nil(v[key])
      refuses("Vector3 has no writable field", function() v[key] = 1 end)
    end
    refuses("'magnitude'", function() v.magnitude = 1 end)
    refuses("field 'y': number expected, got nil", function() v.y = nil end)
    at(v, { 1, 1, 1 }, 0)
  end)

  it("is fresh at each read of a constant", function()
    local huge = math.huge
    for name, want in pairs {
      zero = { 0, 0, 0 },
      one = { 1, 1, 1 },
      up = { 0, 1, 0 },
      down = { 0, -1, 0 },
      left = { -1, 0, 0 },
      right = { 1, 0, 0 },
      forward = { 0, 0, 1 },
      back = { 0, 0, -1 },
      positiveInfinity = { huge, huge, huge },
      negativeInfinity = { -huge, -huge, -huge },
    } do
      V[name].x = 5
      at(V[name], want, 0)
    end
    Q.identity.w = 5
    at(Q.identity, { 0, 0, 0, 1 }, 0)
  end)

  it("clones, and compares exactly with Equals", function()
    local v = V(1, 2, 3)
    assert.is_true(v:Clone():Equals(v) and Q.identity:Clone():Equals(Q.identity))
    assert.is_false(rawequal(v, v:Clone()) or v:Equals(V(1, 2, 3 + 1e-9)) or Q.identity:Equals(Q()))
  end)

  it("prints its components", function()
    assert.equal("(1, 2.5, -3)", tostring(V(1, 2.5, -3)))
    local odd = Q(-1 / math.huge, 0 / 0, math.huge, -1.2345678901234e-300)
    assert.equal("(0, nan, inf, -1.2345678901234e-300)", odd:ToString())
  end)

  it("lists its components for pairs", function()
    local iterate = support.isLua51 and debug.getmetatable(Q()).__pairs or pairs -- only some LuaJIT builds call it
    local seen = {}
    for key, value in iterate(Q(1, 2, 3, 4)) do
      seen[#seen + 1] = ("%s%d"):format(key, value)
    end
    assert.same({ "x1", "y2", "z3", "w4" }, seen)
  end)

  it("can be any table or userdata with the fields", function()
    local proxy = support.foreign { __index = { x = 1, y = 2, z = 3, w = 4 } }
    at(V.Clone(proxy), { 1, 2, 3 })
    at(Q.Clone(proxy), { 1, 2, 3, 4 })
    at(V.Clone { x = 1, y = 2 }, { 1, 2, 0 })
    refuses("Quaternion expected, got Vector3 whose 'w' is nil", Q.Inverse, V.one)
  end)

  it("gains the functions that a script adds to its class", function()
    function V.Flat(v) return V(v.x, 0, v.z) end
    function V.Div() return "mine" end
    at(V.one:Flat(), { 1, 0, 1 })
    assert.equal("mine", V.one:Div(2))
  end)
end)
