--- Sets the globals, and switches the Lua state to the meanings that tolua's scripts rely on.
local ricochet = require "ricochet.globals"

-- Where ricochet's classes stand in for an engine's, the scripts rely on that engine's meanings.
if ricochet.engine and ricochet.engine.typeIds then return ricochet end

-- These gain members that the type definitions rightly lack.
---@type table, table, table, table
local Vector2, Vector3, Quaternion, Mathf = ricochet.Vector2, ricochet.Vector3, ricochet.Quaternion, ricochet.Mathf

--- Makes `value:name()` call the class function, which returns a copy. Adding a function to a class
--- displaces the in-place method of that name.
---@param class table
---@param names string[]
local function returnCopies(class, names)
  for _, name in ipairs(names) do
    local copying = class[name]
    class[name] = nil
    class[name] = copying
  end
end

--- Makes `class.name(value)` call the in-place method.
---@param class table
---@param names string[]
local function publishMethods(class, names)
  for _, name in ipairs(names) do
    class[name] = class.New()[name]
  end
end

-- Scripts written for tolua require its classes by these names. In tolua itself, they must get its own.
for _, name in ipairs { "Vector2", "Vector3", "Quaternion", "Mathf" } do
  if rawget(_G, name) == ricochet[name] then package.loaded["UnityEngine." .. name] = ricochet[name] end
end

for _, Vector in ipairs { Vector2, Vector3 } do
  returnCopies(Vector, { "Normalize", "Scale" })
  publishMethods(Vector, { "Set", "SetNormalize", "Add", "Sub", "Mul", "Div" })
end
returnCopies(Quaternion, { "Normalize" })
publishMethods(Quaternion, { "Set", "SetNormalize", "SetEuler", "SetFromToRotation" })

local clampMagnitude, smoothDamp, floor = Vector3.ClampMagnitude, Vector2.SmoothDamp, Mathf.Floor

---@param v Vector3
---@param maxLength number
---@return Vector3 v
function Vector3.ClampMagnitude(v, maxLength) return v:Copy(clampMagnitude(v, maxLength)) end

Vector3.MulQuat = Vector3.Mul

---@param from Vector3
---@param to Vector3
---@param axis Vector3
---@return number degrees
function Vector3.AngleAroundAxis(from, to, axis)
  return Vector3.SignedAngle(Vector3.ProjectOnPlane(from, axis), Vector3.ProjectOnPlane(to, axis), axis)
end

---@param current Vector2
---@param target Vector2
---@param velocity Vector2 is updated
---@param ... number smoothTime, maxSpeed and deltaTime
---@return Vector2 position, Vector2 velocity
function Vector2.SmoothDamp(current, target, velocity, ...)
  local position, newVelocity = smoothDamp(current, target, velocity, ...)
  velocity.x, velocity.y = newVelocity:Get()
  return position, velocity
end

Quaternion.SetFromToRotation1 = Quaternion.SetFromToRotation

---@param q Quaternion
function Quaternion.SetIdentity(q) q:Set(0, 0, 0, 1) end

---@param q Quaternion
---@return Vector3
function Quaternion.ToEulerAngles(q) return q.eulerAngles end

---@param q Quaternion
---@param point Vector3
---@return Vector3
function Quaternion.MulVec3(q, point) return Vector3.Clone(point):Mul(q) end

---@param q Quaternion
---@return Vector3
function Quaternion.Forward(q) return Vector3.forward:Mul(q) end

Mathf.Deg, Mathf.Rad, Mathf.Random = math.deg, math.rad, math.random

---@param x number
---@return integer
function Mathf.Sign(x) return x > 0 and 1 or x < 0 and -1 or 0 end

---@param x number
---@return integer
function Mathf.Round(x)
  local below = floor(x)
  return x - below >= 0.5 and below + 1 or below
end

---@param x number
---@return boolean
function Mathf.IsNan(x) return x ~= x end

---@param direction Vector3
---@return number degrees
function Mathf.HorizontalAngle(direction) return Mathf.Atan2(direction.x, direction.z) * Mathf.Rad2Deg end

---@param value number
---@param limit number
---@param gamma number
---@return number
function Mathf.Gamma(value, limit, gamma)
  local share = math.abs(value) / limit
  return value ~= 0 and share <= 1 and Mathf.Sign(value) * limit * share ^ gamma or value
end

return ricochet
