local support = require "spec.support"
local ricochet = require "ricochet"
local V, Q = ricochet.Vector3, ricochet.Quaternion
local at, alike, near, refuses = support.at, support.alike, support.near, support.refuses
local S = math.sqrt(0.5)

local function yaw(degrees) return Q.AngleAxis(degrees, V.up) end

describe("Quaternion", function()
  for i, row in ipairs {
    { "AngleAxis", Q(0, S, 0, S), 90, V(0, 5, 0) },
    { "AngleAxis", Q.identity, 90, V.zero },
    { "Euler", Q(0.5, 0.5, -0.5, 0.5), 90, 90, 0 },
    { "Euler", yaw(20) * Q.AngleAxis(10, V.right) * Q.AngleAxis(30, V.forward), V(10, 20, 30) },
    { "FromToRotation", yaw(90), V.forward, V(2, 0, 0) },
    { "FromToRotation", yaw(180), V(0.1, 0, 0.7), V(0.1, 0, 0.7) * -3 },
    { "FromToRotation", Q(0, 0, 1, 0), V.up, V.down },
    { "FromToRotation", Q(-S, S, 0, 0), V(1, 1, 0), V(-1, -1, 0) },
    { "FromToRotation", Q.identity, V.zero, V.one },
    { "Inverse", yaw(-30), yaw(30) },
    { "Lerp", yaw(45), yaw(0), -yaw(90), 0.5 },
    { "Lerp", yaw(90), yaw(0), yaw(90), 3 },
    { "LerpUnclamped", Q(0, 2, 0, -1).normalized, yaw(0), yaw(180), 2 },
    { "LookRotation", yaw(90), V.right },
    { "LookRotation", yaw(180), V.back },
    { "LookRotation", Q(1, 0, 0, 0), V.back, V.down },
    { "LookRotation", Q(0, 0, 1, 0), V.forward, V.down },
    { "LookRotation", Q(-S, 0, 0, S), V.up },
    { "LookRotation", Q.identity, V.zero },
    { "Normalize", Q(0, 0.6, 0, 0.8), Q(0, 3, 0, 4) },
    { "Normalize", Q.identity, Q() },
    { "RotateTowards", yaw(20), yaw(10), yaw(90), 10 },
    { "RotateTowards", yaw(90), yaw(10), yaw(90), 500 },
    { "RotateTowards", yaw(-90), yaw(10), yaw(90), -500 },
    { "Slerp", yaw(-5), yaw(10), yaw(310), 0.25 },
    { "Slerp", yaw(10), yaw(10), yaw(90), -1 },
    { "SlerpUnclamped", yaw(170), yaw(10), yaw(90), 2 },
  } do
    it(
      ("%s gives the right rotation (row %d)"):format(row[1], i),
      function() alike(Q[row[1]](support.unpack(row, 3)), row[2]) end
    )
  end

  it("measures", function()
    near(Q.Angle(yaw(10), yaw(350)), 20)
    near(Q.Angle(yaw(0), yaw(1e-9)), 1e-9, 1e-20)
    assert.equal(70, Q.Dot(Q(1, 2, 3, 4), Q(5, 6, 7, 8)))
    local angle, axis = Q.AngleAxis(250, V(0, 3, 4)):ToAngleAxis()
    near(angle, 250)
    at(axis, { 0, 0.6, 0.8 })
    angle, axis = Q.identity:ToAngleAxis()
    assert.same({ 0, 1, 0, 0 }, { angle, axis:Get() })
  end)

  it("changes in place without allocating", function()
    local q, forward, right = Q(), V.forward, V.right
    for _, change in ipairs {
      function() return q:Set(0, S, 0, S) end,
      function() return q:SetEuler(0, 90, 0) end,
      function() return q:SetFromToRotation(forward, right) end,
      function() return q:SetLookRotation(right) end,
      function() return q:Set(0, 2, 0, 2):SetNormalize() end,
    } do
      q:Set()
      assert.is_true(rawequal(q, change()))
      alike(q, yaw(90))
      assert.equal(0, support.garbage(change))
    end
    assert.equal(0, select("#", q:Set(0, 0, 0, 3):Normalize()))
    alike(q, Q.identity)
  end)

  it("reads and writes eulerAngles in [0, 360), with no roll at a pole", function()
    local q = Q()
    q.eulerAngles = V(-10, -20, -1e-10)
    at(q.eulerAngles, { 350, 340, 0 })
    at(Q.Euler(89.999, 30, 10).eulerAngles, { 89.999, 30, 10 }, 1e-8)
    at(Q.Euler(90, 30, 10).eulerAngles, { 90, 20, 0 })
    at(Q.Euler(-90, 30, 10).eulerAngles, { 270, 40, 0 })
    at((-Q.identity).eulerAngles, { 0, 0, 0 })
  end)

  it("reads 0 for an angle that only rounding to floats has moved", function()
    local function single(x)
      local unit = 2 ^ (math.floor(math.log(math.abs(x) + 1e-30) / math.log(2)) - 23)
      return math.floor(x / unit + 0.5) * unit
    end
    local random = support.random(5)
    for i = 1, 3000 do
      local angles = { random.pick { random.number(1, 80), random.number(280, 359), 89.9 }, random.number(1, 359), 77 }
      angles[i % 3 + 1] = 0
      local q = Q.Euler(support.unpack(angles))
      local read = Q(single(q.x), single(q.y), single(q.z), single(q.w)).eulerAngles
      assert.equal(0, (select(i % 3 + 1, read:Get())))
      at(read, angles, 0.02)
      support.near(Q.Angle(Q.Euler(read), q), 0, 1e-4)
    end
    at(Q(single(0.5 ^ 0.5), 0, 0, single(0.5 ^ 0.5) - 2 ^ -24).eulerAngles, { 90, 0, 0 })
    at(Q.Euler(0, 0, 1e-6).eulerAngles, { 0, 0, 1e-6 }, 1e-15)
  end)

  it("round-trips Euler angles, and LookRotation's axes", function()
    local random = support.random(3)
    for _ = 1, 500 do
      local angles = V(random.number(-89, 89) % 360, random.number(0, 360), random.number(0, 360))
      local q = Q.Euler(angles)
      alike(q.eulerAngles, angles)
      near(Q.Angle(Q.LookRotation(q * V.forward, q * V(0, 2, 1)), q), 0)
    end
  end)

  it("turns a onto b however nearly opposite they are", function()
    local random = support.random(4)
    for _ = 1, 2000 do
      local a = V.Clone(random.vector(10))
      local b = a * -random.number(0.1, 9) + random.vector(10 ^ random.number(-18, 3))
      alike(Q.FromToRotation(a, b) * a.normalized, b.normalized, 1e-14)
    end
  end)

  it("names a bad argument", function()
    refuses("number or Vector3 expected, got no value", Q.Euler)
    refuses("#3 to 'Euler' (number expected, got no value)", function() Q.Euler(1, 2) end)
    refuses("Quaternion expected, got no value", Q.Dot, Q.identity)
    refuses("field 'eulerAngles': Vector3 expected, got number", function() Q().eulerAngles = 5 end)
  end)
end)
