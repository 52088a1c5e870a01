--- The baseline: the same functions on plain Lua tables, fully inlined and with no checks. It is
--- for timing, not for its results.
---
--- In the vector source, SUM(e), NEW(e) and EACH(s) are written out once for each component `@`.
local VECTOR = [[
local sqrt, acos, min, max, setmetatable = math.sqrt, math.acos, math.min, math.max, setmetatable
local V, meta, methods = {}, {}, {}
function V.New(LIST(@)) return NEW(@ or 0) end
function meta.__add(a, b) return NEW(a.@ + b.@) end
function meta.__sub(a, b) return NEW(a.@ - b.@) end
function meta.__unm(a) return NEW(-a.@) end
function meta.__mul(a, n) return NEW(a.@ * n) end
function meta.__div(a, n) return NEW(a.@ / n) end
function meta.__eq(a, b) EACH(local @ = a.@ - b.@) return SUM(@ * @) < 1e-10 end
function meta.__index(a, key)
  if key == "magnitude" then EACH(local @ = a.@) return sqrt(SUM(@ * @)) end
  if key == "sqrMagnitude" then EACH(local @ = a.@) return SUM(@ * @) end
  if key == "normalized" then return V.Normalize(a) end
  return methods[key]
end
function V.Clone(a) return NEW(a.@) end
function V.Get(a) return LIST(a.@) end
function V.Equals(a, b) return ALL(a.@ == b.@) end
function V.ToString(a) return ("(LIST(%.14g))"):format(LIST(a.@)) end
function V.Dot(a, b) return SUM(a.@ * b.@) end
function V.Magnitude(a) EACH(local @ = a.@) return sqrt(SUM(@ * @)) end
function V.SqrMagnitude(a) EACH(local @ = a.@) return SUM(@ * @) end
function V.Distance(a, b) EACH(local @ = a.@ - b.@) return sqrt(SUM(@ * @)) end
function V.Scale(a, b) return NEW(a.@ * b.@) end
function V.Min(a, b) return NEW(min(a.@, b.@)) end
function V.Max(a, b) return NEW(max(a.@, b.@)) end
function V.LerpUnclamped(a, b, t) EACH(local @ = a.@) return NEW(@ + (b.@ - @) * t) end
function V.Lerp(a, b, t) t = t > 1 and 1 or t < 0 and 0 or t EACH(local @ = a.@) return NEW(@ + (b.@ - @) * t) end
function V.Normalize(a) EACH(local @ = a.@) local n = sqrt(SUM(@ * @)) n = n > 1e-5 and 1 / n or 0 return NEW(@ * n) end
function V.Reflect(a, b) EACH(local @, n@ = a.@, b.@) local d = 2 * SUM(@ * n@) return NEW(@ - d * n@) end
function V.Bounce(a, b, k)
  EACH(local @, n@ = a.@, b.@) local d = 2 * SUM(@ * n@) / SUM(n@ * n@) return NEW(k * (@ - d * n@))
end
function V.Lambert(a, b) EACH(local @, n@ = a.@, b.@) return max(0, SUM(@ * n@) / sqrt(SUM(@ * @) * SUM(n@ * n@))) end
function V.Angle(a, b)
  EACH(local @, n@ = a.@, b.@)
  local cosine = SUM(@ * n@) / sqrt(SUM(@ * @) * SUM(n@ * n@))
  return 57.29577951308232 * acos(cosine < -1 and -1 or cosine > 1 and 1 or cosine)
end
function V.ClampMagnitude(a, limit)
  EACH(local @ = a.@) local n = SUM(@ * @) n = n > limit * limit and limit / sqrt(n) or 1 return NEW(@ * n)
end
function V.MoveTowards(a, b, step)
  EACH(local @ = a.@ local d@ = b.@ - @) local n = sqrt(SUM(d@ * d@))
  n = n > step and step / n or 1 return NEW(@ + d@ * n)
end
function V.Project(a, b) EACH(local @ = b.@) local n = SUM(a.@ * @) / SUM(@ * @) return NEW(@ * n) end
function V.ProjectOnPlane(a, b)
  EACH(local @, n@ = a.@, b.@) local n = SUM(@ * n@) / SUM(n@ * n@) return NEW(@ - n@ * n)
end
function V.SmoothDamp(a, b, v, time, speed, dt)
  local w = 2 / time
  local u = w * dt
  local decay = 1 / (1 + u * (1 + u * (0.48 + u * 0.235)))
  EACH(local @, v@ = a.@, v.@ local d@ = @ - b.@)
  local n = sqrt(SUM(d@ * d@))
  if n > speed * time then EACH(d@ = d@ * speed * time / n) end
  EACH(local e@ = (v@ + w * d@) * dt local p@ = @ - d@ + (d@ + e@) * decay)
  if SUM(d@ * (b.@ - p@)) > 0 then return NEW(b.@), NEW(0) end
  return NEW(p@), NEW((v@ - w * e@) * decay)
end
function methods.Set(a, LIST(@)) EACH(a.@ = @ or 0) return a end
function methods.Copy(a, b) EACH(a.@ = b.@) return a end
function methods.Add(a, b) EACH(a.@ = a.@ + b.@) return a end
function methods.Sub(a, b) EACH(a.@ = a.@ - b.@) return a end
function methods.Scale(a, b) EACH(a.@ = a.@ * b.@) end
function methods.Mul(a, n) EACH(a.@ = a.@ * n) return a end
function methods.Div(a, n) EACH(a.@ = a.@ / n) return a end
function methods.AddScaled(a, b, n) EACH(a.@ = a.@ + b.@ * n) return a end
function methods.SetReflect(a, b)
  EACH(local @, n@ = a.@, b.@) local d = 2 * SUM(@ * n@) EACH(a.@ = @ - d * n@) return a
end
function methods.SetNormalize(a) EACH(local @ = a.@) local n = sqrt(SUM(@ * @)) EACH(a.@ = @ / n) return a end
return setmetatable(V, {
  __call = function(_, LIST(@)) return NEW(@ or 0) end,
  __index = function(_, key) if key == "one" then return NEW(1) end end,
}), meta
]]

---@param components string[]
---@return table class, table metatable
local function vectorClass(components)
  local function each(text, separator, label)
    local parts = {}
    for i, name in ipairs(components) do
      parts[i] = (label and name .. " = " or "") .. text:sub(2, -2):gsub("@", name)
    end
    return table.concat(parts, separator)
  end
  local source = VECTOR:gsub("(%u%u%u+)(%b())", function(form, text)
    if form == "NEW" then return "setmetatable({ " .. each(text, ", ", true) .. " }, meta)" end
    if form == "SUM" then return "(" .. each(text, " + ") .. ")" end
    return each(text, ({ EACH = " ", LIST = ", ", ALL = " and " })[form])
  end)
  return assert(load(source))()
end

local setmetatable, sqrt, sin, cos, acos = setmetatable, math.sqrt, math.sin, math.cos, math.acos
local Vector2, flat = vectorClass { "x", "y" }
local Vector3, solid = vectorClass { "x", "y", "z" }
local Quaternion, rotation = {}, {}

function Vector2.Perpendicular(a) return setmetatable({ x = -a.y, y = a.x }, flat) end

function Vector2.SignedAngle(a, b) return Vector2.Angle(a, b) * (a.x * b.y < a.y * b.x and -1 or 1) end

function Vector3.Cross(a, b)
  local ax, ay, az, bx, by, bz = a.x, a.y, a.z, b.x, b.y, b.z
  return setmetatable({ x = ay * bz - az * by, y = az * bx - ax * bz, z = ax * by - ay * bx }, solid)
end

function Quaternion.Euler(pitch, yaw, roll)
  pitch, yaw, roll = pitch * 0.008726646259971648, yaw * 0.008726646259971648, roll * 0.008726646259971648
  local sp, cp, sy, cy, sr, cr = sin(pitch), cos(pitch), sin(yaw), cos(yaw), sin(roll), cos(roll)
  local x, y, z, w = cy * sp, sy * cp, -sy * sp, cy * cp
  return setmetatable({ x = x * cr + y * sr, y = y * cr - x * sr, z = z * cr + w * sr, w = w * cr - z * sr }, rotation)
end

function Quaternion.FromToRotation(a, b)
  local ax, ay, az, bx, by, bz = a.x, a.y, a.z, b.x, b.y, b.z
  local x, y, z = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
  local w = sqrt((ax * ax + ay * ay + az * az) * (bx * bx + by * by + bz * bz)) + ax * bx + ay * by + az * bz
  local n = sqrt(x * x + y * y + z * z + w * w)
  return setmetatable({ x = x / n, y = y / n, z = z / n, w = w / n }, rotation)
end

function Quaternion.Dot(p, q) return p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w end

function Quaternion.Inverse(q) return setmetatable({ x = -q.x, y = -q.y, z = -q.z, w = q.w }, rotation) end

function Quaternion.Slerp(p, q, t)
  local angle = acos(p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w)
  local sine = sin(angle)
  local m, n = sin(angle - t * angle) / sine, sin(t * angle) / sine
  return setmetatable(
    { x = p.x * m + q.x * n, y = p.y * m + q.y * n, z = p.z * m + q.z * n, w = p.w * m + q.w * n },
    rotation
  )
end

function rotation.__mul(q, v)
  local qx, qy, qz, w, x, y, z = q.x, q.y, q.z, q.w, v.x, v.y, v.z
  local tx, ty, tz = 2 * (qy * z - qz * y), 2 * (qz * x - qx * z), 2 * (qx * y - qy * x)
  return setmetatable(
    { x = x + w * tx + qy * tz - qz * ty, y = y + w * ty + qz * tx - qx * tz, z = z + w * tz + qx * ty - qy * tx },
    solid
  )
end

return { Vector2 = Vector2, Vector3 = Vector3, Quaternion = Quaternion, Mathf = require "bench.plain_mathf" }
