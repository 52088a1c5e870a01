local support = require "spec.support"
local ricochet = require "ricochet.tolua"
local V2, V, Q, Mathf = ricochet.Vector2, ricochet.Vector3, ricochet.Quaternion, ricochet.Mathf
local at, near = support.at, support.near

describe("ricochet.tolua", function()
  it("sets the globals, and stands in for tolua's modules", function()
    assert.equal(V, _G.Vector3)
    assert.equal(Mathf, require "UnityEngine.Mathf")
  end)

  it("makes Normalize and Scale return copies", function()
    for _, value in ipairs { V2(3, 4), V(3, 4), Q(3, 4) } do
      at(value:Normalize(), { 0.6, 0.8 })
      if value.Scale then at(value:Scale(value), { 9, 16 }) end
      at(value, { 3, 4 })
    end
  end)

  it("makes class functions change their first argument", function()
    for _, class in ipairs { V2, V } do
      local v = class.New()
      class.Set(v, 1, 2)
      class.Div(class.Mul(class.Sub(class.Add(v, class.one), class.up), 6), 2)
      at(v, { 6, 6 })
    end
    local v, flat, velocity = V(3, 4), V2(3, 4), V2()
    V.ClampMagnitude(v, 1)
    at(v:MulQuat(Q.Euler(0, 0, 90)), { -0.8, 0.6, 0 })
    at(V2.ClampMagnitude(flat, 1) + flat, { 3.6, 4.8 })
    V2.SmoothDamp(V2(), V2(10, 0), velocity, 1, nil, 0.1)
    at(velocity, { 4 / 1.22108, 0 })
  end)

  it("adds tolua's own members, without its faults", function()
    local q = Q.SetEuler(Q(), 88, 30, 0)
    at(q:ToEulerAngles(), { 88, 30, 0 })
    at(q:SetFromToRotation1(V.forward, V.right):Forward(), { 1, 0, 0 })
    at(q:MulVec3(V.right), { 0, 0, -1 })
    q:SetIdentity()
    at(q, { 0, 0, 0, 1 })
    near(V.AngleAroundAxis(V(1, 5, 0), V(0, -2, 1), V.up), -90)
    near(Mathf.HorizontalAngle(V(-1, 9, 1)), -45)
    assert.same({ -1, 9, 0 }, { Mathf.Gamma(-2, 4, 2), Mathf.Gamma(9, 4, 2), Mathf.Gamma(0, 0, 2) })
    assert.same(
      { true, 5, 180, math.pi },
      { Mathf.IsNan(0 / 0), Mathf.Random(5, 5), Mathf.Deg(math.pi), Mathf.Rad(180) }
    )
  end)

  it(
    "rounds halves up, and gives 0 no sign",
    function()
      assert.same(
        { 3, -2, 0, 0 },
        { Mathf.Round(2.5), Mathf.Round(-2.5), Mathf.Round(0.49999999999999994), Mathf.Sign(0) }
      )
    end
  )
end)
