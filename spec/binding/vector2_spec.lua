local support = require "spec.support"
local ricochet = require "ricochet"
local V2, V3 = ricochet.Vector2, ricochet.Vector3
local at = support.at

local function is(class, value, components)
  assert.is_true(rawequal(class, getmetatable(value)))
  at(value, components)
end

describe("Vector2", function()
  it("has two components", function()
    local v = V2(3, 4, 99)
    assert.same({ 3, 4 }, { v:Get() })
    assert.same({ 5, "(3, 4)" }, { v.magnitude, tostring(v) })
    assert.is_nil(v.z or V2.forward or V2.Cross)
    support.refuses("Vector2 has no writable field 'z'", function() v.z = 1 end)
    assert.same({ math.huge, math.huge }, { (v / 0).magnitude, v:Mul(math.huge).magnitude })
    assert.equal(2, V2.one.sqrMagnitude)
  end)

  it("agrees with Vector3 in the plane, and drops the z of its arguments", function()
    local random = support.random(1)
    for name, call in pairs(V2) do
      if V3[name] and not ({ New = 1, Get = 1, ToString = 1, ToTable = 1, SignedAngle = 1 })[name] then
        local a, b, t = random.vector(9), random.vector(9), random.number(0, 1)
        local function results(of, u, v)
          if name == "SmoothDamp" then return of(u, v, u, t, 9, 0.1) end
          return of(u, name == "ClampMagnitude" and t or v, t)
        end
        local got, want = results(call, a, V3.Clone(b)), results(V3[name], V2.Clone(a), V2.Clone(b))
        if type(got) == "userdata" then
          is(V2, got, { want.x, want.y })
        else
          assert.equal(want, got)
        end
      end
    end
  end)

  it("turns counter-clockwise", function()
    assert.same({ 90, -90 }, { V2.SignedAngle(V2.right, V2.up), V2.SignedAngle(V2.left, V2.up) })
    is(V2, V2.Perpendicular(V2(3, 4)), { -4, 3 })
  end)

  it("works in place", function()
    is(V2, V2():Set(1, 2):Add(V3.one):AddScaled(V2.up, 2):Sub(V2.one):Div(2):SetReflect(V2.down), { 0.5, -2 })
    assert.equal(0, V2(1, 0):Mul(ricochet.Quaternion.Euler(0, 90, 0)):Copy(V3.forward).magnitude)
  end)

  it("gives a Vector3 when the other operand is one", function()
    local v, w = V2(2, 4), V3(1, 2, 3)
    is(V2, v + v - { x = 1, y = 1, z = 1 }, { 3, 7 })
    is(V2, 2 * -v * v / V2(4, 8), { -2, -4 })
    is(V3, v - w, { 1, 2, -3 })
    is(V3, w + v, { 3, 6, 3 })
    is(V3, v * w, { 2, 8, 0 })
    is(V3, w * v, { 2, 8, 0 })
    is(V3, ricochet.Quaternion.Euler(0, 90, 0) * v, { 0, 4, -2 })
    assert.is_true(v == V3(2, 4, 0) and V3(2, 4, 1) ~= v)
  end)
end)
