---@meta _

--- Any table or userdata with numeric `x` and `y`, and perhaps `z`.
---@alias VectorLike Vector3|Vector2|table|userdata

--- Called as methods, `Normalize` and `Scale` change the receiver and return nothing.
---@class Vector3
---@field x number
---@field y number
---@field z number
---@field magnitude number
---@field sqrMagnitude number
---@field normalized Vector3
---@field zero Vector3
---@field one Vector3
---@field up Vector3
---@field down Vector3
---@field left Vector3
---@field right Vector3
---@field forward Vector3
---@field back Vector3
---@field positiveInfinity Vector3
---@field negativeInfinity Vector3
---@operator add(VectorLike): Vector3
---@operator sub(VectorLike): Vector3
---@operator unm: Vector3
---@operator mul(number): Vector3
---@operator mul(Quaternion): Vector3
---@operator div(number): Vector3
---@overload fun(x?: number, y?: number, z?: number): Vector3
local Vector3 = {}

--- A missing component is 0. Calling the class does the same.
---@param x? number
---@param y? number
---@param z? number
---@return Vector3
function Vector3.New(x, y, z) end

--- A native copy of any vector.
---@param v VectorLike
---@return Vector3
function Vector3.Clone(v) end

--- The components.
---@param v VectorLike
---@return number, number, number
function Vector3.Get(v) end

--- Exactly equal.
---@param a VectorLike
---@param b VectorLike
---@return boolean
function Vector3.Equals(a, b) end

--- As `tostring`: `(1, 2.5, -3)`.
---@param v VectorLike
---@return string
function Vector3.ToString(v) end

--- A plain table of the exact components, for messages and serializers.
---@param v VectorLike
---@return table<string, number>
function Vector3.ToTable(v) end

--- 0 to 180 degrees, right for tiny angles too; 0 with a zero vector.
---@param from VectorLike
---@param to VectorLike
---@return number
function Vector3.Angle(from, to) end

--- `Angle`, negative if `Cross(from, to)` points against the axis.
---@param from VectorLike
---@param to VectorLike
---@param axis VectorLike
---@return number
function Vector3.SignedAngle(from, to, axis) end

--- The reflection in a normal of any length but zero, times a bounciness from 0 to 1 (default 1).
---@param velocity VectorLike
---@param normal VectorLike
---@param bounciness? number
---@return Vector3
function Vector3.Bounce(velocity, normal, bounciness) end

--- Shortened to at most that length.
---@param v VectorLike
---@param maxLength number
---@return Vector3
function Vector3.ClampMagnitude(v, maxLength) end

--- The cross product.
---@param a VectorLike
---@param b VectorLike
---@return Vector3
function Vector3.Cross(a, b) end

--- The length of `a - b`.
---@param a VectorLike
---@param b VectorLike
---@return number
function Vector3.Distance(a, b) end

--- The dot product.
---@param a VectorLike
---@param b VectorLike
---@return number
function Vector3.Dot(a, b) end

--- The cosine between the two, at least 0; 0 with a zero vector.
---@param normal VectorLike
---@param toLight VectorLike
---@return number
function Vector3.Lambert(normal, toLight) end

--- From `a` to `b` as `t` goes from 0 to 1, where it is clamped.
---@param a VectorLike
---@param b VectorLike
---@param t number
---@return Vector3
function Vector3.Lerp(a, b, t) end

--- `Lerp` for any `t`.
---@param a VectorLike
---@param b VectorLike
---@param t number
---@return Vector3
function Vector3.LerpUnclamped(a, b, t) end

--- The length.
---@param v VectorLike
---@return number
function Vector3.Magnitude(v) end

--- The length squared.
---@param v VectorLike
---@return number
function Vector3.SqrMagnitude(v) end

--- The greater of each component.
---@param a VectorLike
---@param b VectorLike
---@return Vector3
function Vector3.Max(a, b) end

--- The lesser of each component.
---@param a VectorLike
---@param b VectorLike
---@return Vector3
function Vector3.Min(a, b) end

--- Never overshoots; a negative distance moves away.
---@param current VectorLike
---@param target VectorLike
---@param maxDistance number
---@return Vector3
function Vector3.MoveTowards(current, target, maxDistance) end

--- At unit length, or zero if it is no longer than 1e-5.
---@param v VectorLike
---@return Vector3
function Vector3.Normalize(v) end

--- Changes its arguments to be unit length and square to each other, and returns them.
---@param normal VectorLike
---@param tangent VectorLike
---@param binormal? VectorLike
---@return VectorLike, VectorLike, VectorLike?
function Vector3.OrthoNormalize(normal, tangent, binormal) end

--- The part along `onto`; zero if that is zero.
---@param v VectorLike
---@param onto VectorLike
---@return Vector3
function Vector3.Project(v, onto) end

--- The part square to the normal.
---@param v VectorLike
---@param normal VectorLike
---@return Vector3
function Vector3.ProjectOnPlane(v, normal) end

--- `direction - 2 * Dot(direction, normal) * normal`, with the normal as given.
---@param direction VectorLike
---@param normal VectorLike
---@return Vector3
function Vector3.Reflect(direction, normal) end

--- Turns and resizes without overshooting. The angle is in radians, as in Unity.
---@param current VectorLike
---@param target VectorLike
---@param maxRadians number
---@param maxLengthChange number
---@return Vector3
function Vector3.RotateTowards(current, target, maxRadians, maxLengthChange) end

--- The product of each component.
---@param a VectorLike
---@param b VectorLike
---@return Vector3
function Vector3.Scale(a, b) end

--- Turns evenly while the length is interpolated; `t` is clamped.
---@param a VectorLike
---@param b VectorLike
---@param t number
---@return Vector3
function Vector3.Slerp(a, b, t) end

--- `Slerp` for any `t`.
---@param a VectorLike
---@param b VectorLike
---@param t number
---@return Vector3
function Vector3.SlerpUnclamped(a, b, t) end

--- The new position and velocity of a damped spring. The defaults are infinity and the global `Time.deltaTime`.
---@param current VectorLike
---@param target VectorLike
---@param velocity VectorLike
---@param smoothTime number
---@param maxSpeed? number
---@param deltaTime? number
---@return Vector3, Vector3
function Vector3.SmoothDamp(current, target, velocity, smoothTime, maxSpeed, deltaTime) end

--- Sets the components; a missing one is 0.
---@param x? number
---@param y? number
---@param z? number
---@return Vector3
function Vector3:Set(x, y, z) end

--- Becomes `w`, in place.
---@param w VectorLike
---@return Vector3
function Vector3:Copy(w) end

--- Adds `w`, in place.
---@param w VectorLike
---@return Vector3
function Vector3:Add(w) end

--- Subtracts `w`, in place.
---@param w VectorLike
---@return Vector3
function Vector3:Sub(w) end

--- Scales by a number, or turns by a rotation, in place.
---@param by number|QuaternionLike
---@return Vector3
function Vector3:Mul(by) end

--- Divides by `n`, in place.
---@param n number
---@return Vector3
function Vector3:Div(n) end

--- Adds `w * n`, in place.
---@param w VectorLike
---@param n number
---@return Vector3
function Vector3:AddScaled(w, n) end

--- Becomes `normalized`, in place.
---@return Vector3
function Vector3:SetNormalize() end

--- Becomes its reflection, in place.
---@param normal VectorLike
---@return Vector3
function Vector3:SetReflect(normal) end
