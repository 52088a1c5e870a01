--- The baseline for Mathf: Lua's own math library where it has the function, and plain Lua elsewhere.
local abs, ceil, floor, log, max = math.abs, math.ceil, math.floor, math.log, math.max

local M = { Atan2 = rawget(math, "atan2") or math.atan, CeilToInt = ceil, FloorToInt = floor }
for name in ("Abs Acos Asin Atan Ceil Cos Exp Floor Log Max Min Sin Sqrt Tan"):gmatch "%S+" do
  M[name] = math[name:lower()]
end

function M.Log10(x) return log(x, 10) end
function M.Pow(x, y) return x ^ y end
function M.Sign(x) return x >= 0 and 1 or -1 end
function M.Clamp(x, low, high) return x < low and low or x > high and high or x end
function M.Clamp01(x) return x < 0 and 0 or x > 1 and 1 or x end
function M.Approximately(a, b) return abs(a - b) < max(1e-6 * max(abs(a), abs(b)), 1e-44) end
function M.LerpUnclamped(a, b, t) return a + (b - a) * t end
function M.Lerp(a, b, t) return a + (b - a) * (t < 0 and 0 or t > 1 and 1 or t) end
function M.Repeat(t, length) return t % length end
function M.PingPong(t, length) return length - abs(t % (2 * length) - length) end
function M.DeltaAngle(a, b) return 180 - (a - b + 180) % 360 end
function M.LerpAngle(a, b, t) return a + (180 - (a - b + 180) % 360) * (t < 0 and 0 or t > 1 and 1 or t) end
function M.MoveTowards(a, b, step) return b > a + step and a + step or b < a - step and a - step or b end
function M.MoveTowardsAngle(a, b, step) return M.MoveTowards(a, a + 180 - (a - b + 180) % 360, step) end
function M.NextPowerOfTwo(x) return floor(2 ^ ceil(log(x, 2))) end
function M.ClosestPowerOfTwo(x) return floor(2 ^ ceil(log(x / 1.5, 2))) end
function M.IsPowerOfTwo(x) return log(x, 2) % 1 == 0 end

function M.Round(x)
  local whole = floor(x + 0.5)
  return whole - x == 0.5 and whole - whole % 2 or whole
end
M.RoundToInt = M.Round

function M.InverseLerp(a, b, x)
  local t = a ~= b and (x - a) / (b - a) or 0
  return t < 0 and 0 or t > 1 and 1 or t
end

function M.SmoothStep(a, b, t)
  t = t < 0 and 0 or t > 1 and 1 or t
  return a + (b - a) * t * t * (3 - 2 * t)
end

function M.SmoothDamp(a, b, velocity, time, speed, dt)
  local stiffness, stretch, limit = 2 / time, a - b, speed * time
  local u = stiffness * dt
  local decay = 1 / (1 + u * (1 + u * (0.48 + u * 0.235)))
  stretch = stretch < -limit and -limit or stretch > limit and limit or stretch
  local drift = (velocity + stiffness * stretch) * dt
  local value = a - stretch + (stretch + drift) * decay
  if (b - a) * (value - b) > 0 then return b, 0 end
  return value, (velocity - stiffness * drift) * decay
end

function M.SmoothDampAngle(a, b, ...) return M.SmoothDamp(a, a + 180 - (a - b + 180) % 360, ...) end

return M
