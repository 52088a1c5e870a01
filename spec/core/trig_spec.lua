local support = require "spec.support"
local ricochet = require "ricochet"
local V, Q = ricochet.Vector3, ricochet.Quaternion

describe("the core's trigonometry", function()
  it("is within 2 ulp of long double", function()
    local errors = { support.run(support.build .. "/trig_error"):match "(%S+) (%S+) (%S+)" }
    assert.equal(3, #errors)
    for _, ulps in ipairs(errors) do
      assert.is_true(tonumber(ulps) < 2, ulps)
    end
  end)

  it("is exact at quarter turns, however many", function()
    support.at(Q.AngleAxis(180, V.up), { 0, 1, 0, 0 }, 0)
    support.at(Q.AngleAxis(720 * 2 ^ 60, V.up), { 0, 0, 0, 1 }, 0)
    assert.equal(0.5, Q.AngleAxis(60, V.up).y)
    for degrees, other in pairs { [45] = V(1, 1), [90] = V.up, [135] = V(-1, 1), [180] = V.left } do
      assert.equal(degrees, V.Angle(V.right, other))
    end
  end)
end)
