local support = require "spec.support"
local ricochet = require "ricochet"
local V, Q = ricochet.Vector3, ricochet.Quaternion
local at, alike, near, refuses = support.at, support.alike, support.near, support.refuses
local HALF_ROOT = math.sqrt(0.5)

describe("Vector3", function()
  local a, b = V(3, 0, 4), V(0, 2, 0)

  -- Each row: the function, what it returns, and its arguments.
  for i, row in ipairs {
    { "Angle", 90, a, b },
    { "Angle", 0, V(-1, -1, 1), V(-1, -1, 1) },
    { "Angle", 0, V(-1, -1, -1), V.zero },
    { "Angle", 45, V(1e-200, 0, 0), V(1e-200, 1e-200, 0) },
    { "SignedAngle", 90, V.forward, V.right, V.up },
    { "SignedAngle", -90, V.right, V.forward, V.up },
    { "SignedAngle", 180, V.right, V.left, V.up },
    { "Bounce", { 1.5, 2, 0 }, V(3, -4, 0), V.up, 0.5 },
    { "Bounce", { 3, 4, 0 }, V(3, -4, 0), V(0, 1e-30, 0) },
    { "ClampMagnitude", { 0.6, 0, 0.8 }, a, 1 },
    { "ClampMagnitude", { 3, 0, 4 }, a, 6 },
    { "Cross", { 0, 0, 1 }, V.right, V.up },
    { "Distance", 13, a, V(0, 12, 0) },
    { "Dot", 32, V(1, 2, 3), V(4, 5, 6) },
    { "Lambert", HALF_ROOT, b, V(5, 5, 0) },
    { "Lambert", 0, b, V.down },
    { "Lambert", 0, V.zero, b },
    { "Lerp", { 1.5, 1, 2 }, a, b, 0.5 },
    { "Lerp", { 0, 2, 0 }, a, b, 7 },
    { "LerpUnclamped", { 6, -2, 8 }, a, b, -1 },
    { "Magnitude", 5, a },
    { "SqrMagnitude", 25, a },
    { "Max", { 3, 2, 4 }, a, b },
    { "Min", { 0, 0, 0 }, a, b },
    { "MoveTowards", { 0.6, 0, 0.8 }, V.zero, a, 1 },
    { "MoveTowards", { 3, 0, 4 }, V.zero, a, 9 },
    { "MoveTowards", { -6, 0, -8 }, V.zero, a, -10 },
    { "MoveTowards", { 3, 0, 4 }, a, a, -1 },
    { "Normalize", { 0.6, 0, 0.8 }, a },
    { "Normalize", { 0, 0, 0 }, V(1e-5, 0, 0) },
    { "Normalize", { 1, 0, 0 }, V(1e200, 0, 0) },
    { "Project", { 0, 0, 4 }, a, V(0, 0, -2) },
    { "Project", { 0, 0, 0 }, a, V.zero },
    { "ProjectOnPlane", { 3, 0, 0 }, a, V(0, 0, -2) },
    { "ProjectOnPlane", { 3, 0, 4 }, a, V.zero },
    { "Reflect", { 3, 0, -4 }, a, V.back },
    { "Reflect", { 1, 0, 0.2 }, V.left, V(1, 0, 0.1) },
    { "RotateTowards", { 1.5 * HALF_ROOT, 1.5 * HALF_ROOT, 0 }, V.right, b, math.pi / 4, 0.5 },
    { "RotateTowards", { 0, 1, 0 }, V.right, b, 9, 0 },
    { "RotateTowards", { 0, -1, 0 }, V.right, b, -9, 0 },
    { "RotateTowards", { 1, 0, 0 }, V.forward, V.back, math.pi / 2, 0 },
    { "RotateTowards", { 0, 0, -1 }, V.forward, V.forward, -9, 0 },
    { "RotateTowards", { 0, 0.5, 0 }, V.zero, b, 1, 0.5 },
    { "Scale", { 6, 0, -4 }, a, V(2, 9, -1) },
    { "Slerp", { 1.5 * HALF_ROOT, 1.5 * HALF_ROOT, 0 }, V.right, b, 0.5 },
    { "Slerp", { 1, 0, 0 }, V.forward, V.back, 0.5 },
    { "Slerp", { 0, 1, 0 }, V.zero, b, 0.5 },
    { "Slerp", { 0, 2, 0 }, a, b, 2 },
    { "SlerpUnclamped", { -3, 0, 0 }, V.right, b, 2 },
    { "SmoothDamp", { 10 - 12 / 1.22108, 0, 0 }, V.zero, V(10, 0, 0), V.zero, 1, math.huge, 0.1 },
    { "SmoothDamp", { 1 - 1.2 / 1.22108, 0, 0 }, V.zero, V(10, 0, 0), V.zero, 1, 1, 0.1 },
    { "SmoothDamp", { 1, 0, 0 }, V.zero, V.right, V(99, 0, 0), 1, math.huge, 0.1 },
  } do
    it(("%s gives the right value and keeps its arguments (row %d)"):format(row[1], i), function()
      local before = {}
      for k = 3, #row do
        before[k] = tostring(row[k])
      end
      local compare = type(row[2]) == "table" and at or near
      compare(V[row[1]](support.unpack(row, 3)), row[2])
      for k = 3, #row do
        assert.equal(before[k], tostring(row[k]))
      end
    end)
  end

  it("measures tiny angles", function() near(V.Angle(V.right, V(1, 1e-12, 0)), math.deg(1e-12), 1e-24) end)

  it("arrives exactly", function() assert.is_true(V.Lerp(V(0.7, 1e9, 0), V(0.1, 0.1, 0), 1):Equals(V(0.1, 0.1, 0))) end)

  it("takes SmoothDamp's deltaTime from the global Time, and returns the velocity", function()
    refuses("Time.deltaTime", V.SmoothDamp, V.zero, V.one, V.zero, 1)
    _G.Time = { deltaTime = 0.1 }
    finally(function() _G.Time = nil end)
    local _, velocity = V.SmoothDamp(V.zero, V(10, 0, 0), V.zero, 1)
    at(velocity, { 4 / 1.22108, 0, 0 })
  end)

  it("changes the arguments of OrthoNormalize, even degenerate ones", function()
    local normal, tangent, binormal = V(2, 0, 0), { x = 1, y = 3 }, V(1, 1, -5)
    assert.equal(3, select("#", V.OrthoNormalize(normal, tangent, binormal)))
    at(normal, { 1, 0, 0 })
    at(tangent, { 0, 1, 0 })
    at(binormal, { 0, 0, -1 })
    for _, same in ipairs { V.zero, V.up, V.forward, V(1, 2, 3) } do
      normal, tangent = V.OrthoNormalize(same:Clone(), same:Clone())
      near(V.Cross(normal, tangent).magnitude, 1)
    end
  end)

  for i, row in ipairs {
    { "Set", { 1, 2, 0 }, 1, 2 },
    { "Copy", { 0, 2, 0 }, b },
    { "Add", { 3, 2, 4 }, b },
    { "Sub", { 3, -2, 4 }, b },
    { "Mul", { 6, 0, 8 }, 2 },
    { "Mul", { 4, 0, -3 }, Q.Euler(0, 90, 0) },
    { "Div", { 1.5, 0, 2 }, 2 },
    { "AddScaled", { 3, 1, 4 }, b, 0.5 },
    { "SetNormalize", { 0.6, 0, 0.8 } },
    { "SetReflect", { -3, 0, 4 }, V.right },
    { "Normalize", { 0.6, 0, 0.8 }, silent = true },
    { "Scale", { 9, 0, 16 }, a, silent = true },
  } do
    it(("%s works in place without allocating (row %d)"):format(row[1], i), function()
      local v = a:Clone()
      local function call() return v[row[1]](v, support.unpack(row, 3)) end
      assert.is_true(rawequal(call(), not row.silent and v or nil))
      at(v, row[2])
      assert.equal(0, support.garbage(call))
    end)
  end

  it("takes itself as an in-place argument", function()
    local v = V(1, 2, 3)
    at(v:AddScaled(v, 2), { 3, 6, 9 })
    at(v:Sub(v), { 0, 0, 0 })
    at(v:Set(0, 1, 0):SetReflect(v), { 0, -1, 0 })
  end)

  it("names a bad argument, what it should be and what it is", function()
    refuses("#2 to 'Reflect' (Vector3 expected, got no value)", function() V.Reflect(a) end)
    refuses("#1 to 'Dot' (Vector3 expected, got nil)", function() V.Dot(nil, nil) end)
    refuses("#3 to 'Lerp' (number expected, got no value)", function() V.Lerp(a, b) end)
    refuses("#2 to 'AddScaled' (number expected, got no value)", function() a:AddScaled(b) end)
    refuses("(Vector3 expected, got Quaternion)", V.Dot, a, Q.identity)
    refuses("(Vector3 expected, got table whose 'y' is nil)", V.Dot, a, { x = 1 })
    refuses("(Vector3 expected, got table whose 'z' is boolean)", V.Dot, a, { x = 1, y = 1, z = true })
    refuses("(Vector3 expected, got userdata)", V.Dot, a, support.foreign {})
    refuses("(Vector3 expected, got Quaternion)", a.Add, Q.identity, a)
    refuses("(number or Quaternion expected, got no value)", a.Mul, a)
    refuses("nonzero normal", V.Bounce, a, V.zero)
    for _, bad in ipairs { -0.1, 1.1, 0 / 0 } do
      refuses("bounciness from 0 to 1", V.Bounce, a, b, bad)
    end
    at(a, { 3, 0, 4 }, 0)
  end)

  it("keeps length in a reflection, which undoes itself", function()
    local random = support.random(1)
    for _ = 1, 500 do
      local v, normal = V.Clone(random.vector(100)), V.Normalize(random.vector(1))
      near(V.Reflect(v, normal).magnitude, v.magnitude)
      alike(V.Reflect(V.Reflect(v, normal), normal), v)
    end
  end)

  it("gives no NaN for finite arguments up to 1e30", function()
    local random = support.random(2)
    local sizes = { 0, 5e-324, 1e-200, 1e-160, 1e-30, 1e-5, 1, 1, 3, 1e15, 1e30 }
    local function number() return random.pick(sizes) * random.pick { 1, -1 } end
    local function vector() return V(number(), number(), number()) end
    for _ = 1, 1500 do
      local u, t = vector(), number()
      local v = random.pick { vector(), vector(), u, -u }
      local p, q = Q(number(), number(), number(), number()), Q.Euler(v)
      for i, result in ipairs {
        V.Angle(u, v),
        V.SignedAngle(u, v, vector()),
        V.ClampMagnitude(u, t),
        V.Lambert(u, v),
        V.MoveTowards(u, v, t),
        u.normalized,
        V.Project(u, v),
        V.Reflect(u, v),
        V.SlerpUnclamped(u, v, t),
        V.RotateTowards(u, v, t, number()),
        V.SmoothDamp(u, v, vector(), t, number(), number()),
        Q.FromToRotation(u, v),
        Q.LookRotation(u, v),
        Q.AngleAxis(t, u),
        Q.Angle(p, q),
        p * u,
        p.eulerAngles,
        Q.LerpUnclamped(p, q, t),
        Q.SlerpUnclamped(p, q, t),
        Q.RotateTowards(p, q, t),
        select(2, p:ToAngleAxis()),
        V.OrthoNormalize(u:Clone(), v:Clone(), vector()),
      } do
        if tostring(result):find "nan" then error(("result %d of %s and %s"):format(i, tostring(u), tostring(v))) end
      end
    end
  end)
end)
