--- Times path:Position beside a cubic Bezier curve that is written on another library's vectors.
--- The argument is a Lua file that returns that library, as for values.lua. Without it, plain tables are timed.
local clock, ricochet = require "bench.clock", require "ricochet"
local V, Theirs = ricochet.Vector3, (arg[1] and dofile(arg[1]) or require "bench.tables").Vector3
local a, b, c, d = Theirs(-100, 0, 20), Theirs(-30, 0, -70), Theirs(40, 0, 60), Theirs(100, 0, -10)
local path = ricochet.Path.Bezier({ a, b, c, d }, 1)

local withOperators = clock.perFrame(function(frame)
  local t = frame % 64 / 64
  local s = 1 - t
  return a * (s * s * s) + b * (3 * s * s * t) + c * (3 * s * t * t) + d * (t * t * t)
end)
local byComponents = clock.perFrame(function(frame)
  local t = frame % 64 / 64
  local s = 1 - t
  local p, q, r, u = s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t
  local x, y = a.x * p + b.x * q + c.x * r + d.x * u, a.y * p + b.y * q + c.y * r + d.y * u
  return Theirs.New(x, y, a.z * p + b.z * q + c.z * r + d.z * u)
end)

print(("\n%-28s %8s %12s %14s"):format("against a Bezier curve", "ns", "operators", "components"))
for _, out in ipairs { false, V() } do
  local time = clock.perFrame(function(frame) return path:Position(frame % 64 / 64, out or nil) end)
  local name = out and "path:Position(time, out)" or "path:Position(time)"
  print(("%-28s %8.0f %11.1fx %13.1fx"):format(name, time, withOperators / time, byComponents / time))
end
