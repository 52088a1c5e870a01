local support = require "spec.support"
local Mathf = require("ricochet").Mathf
local pi, huge = math.pi, math.huge

describe("Mathf", function()
  it("has Unity's constants", function()
    assert.same({ pi, huge, -huge, 2 ^ -149 }, { Mathf.PI, Mathf.Infinity, Mathf.NegativeInfinity, Mathf.Epsilon })
    assert.same({ pi, 180 }, { 180 * Mathf.Deg2Rad, pi * Mathf.Rad2Deg })
  end)

  -- Each case: the result, then the arguments.
  for name, cases in pairs {
    Abs = { { 2.5, -2.5 }, { 3, -3 } },
    Acos = { { pi, -1 }, { pi / 3, 0.5 } },
    Asin = { { -pi / 2, -1 }, { pi / 6, 0.5 } },
    Atan = { { pi / 4, 1 }, { -pi / 2, -huge } },
    Atan2 = { { 0, 0, 0 }, { pi, 0, -1 }, { -pi / 2, -3, 0 }, { 3 * pi / 4, huge, -huge }, { pi / 4, 1e308, 1e308 } },
    Ceil = { { -1, -1.5 }, { 2, 1.1 }, { 1e300, 1e300 } },
    CeilToInt = { { 11, 10.2 } },
    Clamp = { { 3, 9, 1, 3 }, { 1, -9, 1, 3 }, { 2.5, 2.5, 1, 3 }, { 3, 2, 3, 1 } },
    Clamp01 = { { 1, 9 }, { 0, -9 }, { 0.5, 0.5 } },
    ClosestPowerOfTwo = { { 8, 7 }, { 16, 19 }, { 8, 6 }, { 1, 1 }, { 0, 0 } },
    Cos = { { -1, pi }, { math.cos(100), 100 } },
    DeltaAngle = { { 20, 350, 10 }, { 90, 1080, 90 }, { 180, 180, 0 } },
    Exp = { { math.exp(2), 2 } },
    Floor = { { -2, -1.5 }, { huge, huge } },
    FloorToInt = { { -11, -10.2 } },
    InverseLerp = { { 0.25, 10, 2, 8 }, { 1, 0, 1, 9 }, { 0, 5, 5, 5 } },
    Lerp = { { 3, 2, 6, 0.25 }, { 6, 2, 6, 9 } },
    LerpAngle = { { 360, 350, 10, 0.5 }, { 370, 350, 10, 9 } },
    LerpUnclamped = { { -2, 2, 6, -1 } },
    Log = { { 1, math.exp(1) }, { 3, 8, 2 }, { 3, 1000, 10 }, { 4, 81, 3 } },
    Log10 = { { 2, 100 } },
    Max = { { 7, 1, 7, 3 }, { -1, -1 }, { 0 } },
    Min = { { 1, 3, 7, 1 }, { 0 } },
    MoveTowards = { { 3, 5, 0, 2 }, { 0, 5, 0, 9 }, { 7, 5, 0, -2 } },
    MoveTowardsAngle = { { 355, 350, 10, 5 }, { 10, 350, 10, 30 } },
    NextPowerOfTwo = { { 8, 7 }, { 256, 139 }, { 256, 256 }, { 0, 0 }, { 0, -5 } },
    PingPong = { { 3, 7, 5 }, { 2, -2, 5 }, { 0, 3, 0 } },
    Pow = { { 8, 2, 3 } },
    Repeat = { { 0.5, 3, 2.5 }, { 4, -1, 5 }, { 0, 3, 0 } },
    Round = { { 2, 2.5 }, { 4, 3.5 }, { -2, -2.5 }, { 11, 10.7 } },
    RoundToInt = { { 10, 10.5 } },
    Sign = { { 1, 0 }, { -1, -0.1 } },
    Sin = { { 0.5, pi / 6 }, { math.sin(-100), -100 } },
    SmoothDamp = { { 10 - 12 / 1.22108, 0, 10, 0, 1, huge, 0.1 }, { 1, 0, 1, 99, 1, huge, 0.1 } },
    SmoothDampAngle = { { 365 - 12 / 1.22108, 355, 5, 0, 1, huge, 0.1 } },
    SmoothStep = { { 10 / 64, 0, 1, 0.25 }, { 5, 1, 5, 9 } },
    Sqrt = { { 3, 9 } },
    Tan = { { 1, pi / 4 }, { math.tan(2), 2 } },
  } do
    it(name .. " gives Unity's results", function()
      for _, case in ipairs(cases) do
        support.near(Mathf[name](support.unpack(case, 2)), case[1], 1e-13)
      end
      support.refuses("number expected, got table", Mathf[name], {})
    end)
  end

  it("answers questions", function()
    assert.is_true(Mathf.Approximately(1, 1 + 9e-7) and Mathf.Approximately(0, 0) and Mathf.IsPowerOfTwo(64))
    assert.is_false(Mathf.Approximately(1, 1 + 2e-6) or Mathf.Approximately(0, 1e-9) or Mathf.IsPowerOfTwo(65))
  end)

  it(
    "returns SmoothDamp's velocity too",
    function() support.near(select(2, Mathf.SmoothDamp(0, 10, 0, 1, nil, 0.1)), 4 / 1.22108) end
  )

  it("gives integers where a script would print them as such", function()
    local results =
      { Mathf.Floor(3.7), Mathf.Ceil(-0.5), Mathf.Round(1.5), Mathf.Abs(-3), Mathf.Clamp(9.5, 1, 3), Mathf.Max(1.5, 2) }
    assert.equal("3 0 2 3 3 2", table.concat(results, " "))
    if math.maxinteger then assert.equal(math.maxinteger - 1, Mathf.Floor(math.maxinteger - 1)) end
  end)
end)
