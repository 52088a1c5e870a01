---@meta _

--- Any table or userdata with numeric `x`, `y`, `z` and `w`.
---@alias QuaternionLike Quaternion|table|userdata

--- Called as a method, `Normalize` changes the receiver and returns nothing.
---@class Quaternion
---@field x number
---@field y number
---@field z number
---@field w number
---@field eulerAngles Vector3
---@field normalized Quaternion
---@field identity Quaternion
---@operator mul(Quaternion): Quaternion
---@operator mul(Vector3): Vector3
---@operator mul(Vector2): Vector3
---@operator unm: Quaternion
---@overload fun(x?: number, y?: number, z?: number, w?: number): Quaternion
local Quaternion = {}

--- A missing component is 0. Calling the class does the same.
---@param x? number
---@param y? number
---@param z? number
---@param w? number
---@return Quaternion
function Quaternion.New(x, y, z, w) end

--- A native copy of any rotation.
---@param q QuaternionLike
---@return Quaternion
function Quaternion.Clone(q) end

--- The components.
---@param q QuaternionLike
---@return number, number, number, number
function Quaternion.Get(q) end

--- Exactly equal.
---@param a QuaternionLike
---@param b QuaternionLike
---@return boolean
function Quaternion.Equals(a, b) end

--- As `tostring`.
---@param q QuaternionLike
---@return string
function Quaternion.ToString(q) end

--- A plain table of the exact components, for messages and serializers.
---@param q QuaternionLike
---@return table<string, number>
function Quaternion.ToTable(q) end

--- The degrees between two rotations, 0 to 180.
---@param a QuaternionLike
---@param b QuaternionLike
---@return number
function Quaternion.Angle(a, b) end

--- The identity for a zero axis.
---@param degrees number
---@param axis VectorLike
---@return Quaternion
function Quaternion.AngleAxis(degrees, axis) end

--- The dot product.
---@param a QuaternionLike
---@param b QuaternionLike
---@return number
function Quaternion.Dot(a, b) end

--- From three numbers or one vector: about Z, then X, then Y.
---@param x number|VectorLike
---@param y? number
---@param z? number
---@return Quaternion
function Quaternion.Euler(x, y, z) end

--- The shortest turn. Between opposites it is about the perpendicular nearest to up, or about Z if
--- they are vertical.
---@param from VectorLike
---@param to VectorLike
---@return Quaternion
function Quaternion.FromToRotation(from, to) end

--- The opposite turn.
---@param q QuaternionLike
---@return Quaternion
function Quaternion.Inverse(q) end

--- Interpolates the shorter way and normalizes; `t` is clamped.
---@param a QuaternionLike
---@param b QuaternionLike
---@param t number
---@return Quaternion
function Quaternion.Lerp(a, b, t) end

--- `Lerp` for any `t`.
---@param a QuaternionLike
---@param b QuaternionLike
---@param t number
---@return Quaternion
function Quaternion.LerpUnclamped(a, b, t) end

--- Points +Z along `forward`, with +Y as near to `up` as can be; the identity for zero.
---@param forward VectorLike
---@param up? VectorLike
---@return Quaternion
function Quaternion.LookRotation(forward, up) end

--- At unit length; the identity for zero.
---@param q QuaternionLike
---@return Quaternion
function Quaternion.Normalize(q) end

--- Never overshoots; a negative angle turns away.
---@param from QuaternionLike
---@param to QuaternionLike
---@param maxDegrees number
---@return Quaternion
function Quaternion.RotateTowards(from, to, maxDegrees) end

--- Turns evenly the shorter way; `t` is clamped.
---@param a QuaternionLike
---@param b QuaternionLike
---@param t number
---@return Quaternion
function Quaternion.Slerp(a, b, t) end

--- `Slerp` for any `t`.
---@param a QuaternionLike
---@param b QuaternionLike
---@param t number
---@return Quaternion
function Quaternion.SlerpUnclamped(a, b, t) end

--- The degrees, 0 to 360, and a unit axis.
---@param q QuaternionLike
---@return number, Vector3
function Quaternion.ToAngleAxis(q) end

--- Sets the components; a missing one is 0.
---@param x? number
---@param y? number
---@param z? number
---@param w? number
---@return Quaternion
function Quaternion:Set(x, y, z, w) end

--- Becomes `Euler`, in place.
---@param x number|VectorLike
---@param y? number
---@param z? number
---@return Quaternion
function Quaternion:SetEuler(x, y, z) end

--- Becomes `FromToRotation`, in place.
---@param from VectorLike
---@param to VectorLike
---@return Quaternion
function Quaternion:SetFromToRotation(from, to) end

--- Becomes `LookRotation`, in place.
---@param forward VectorLike
---@param up? VectorLike
---@return Quaternion
function Quaternion:SetLookRotation(forward, up) end

--- Becomes `normalized`, in place.
---@return Quaternion
function Quaternion:SetNormalize() end
