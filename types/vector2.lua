---@meta _

--- Called as methods, `Normalize` and `Scale` change the receiver and return nothing.
---@class Vector2
---@field x number
---@field y number
---@field magnitude number
---@field sqrMagnitude number
---@field normalized Vector2
---@field zero Vector2
---@field one Vector2
---@field up Vector2
---@field down Vector2
---@field left Vector2
---@field right Vector2
---@field positiveInfinity Vector2
---@field negativeInfinity Vector2
---@operator add(VectorLike): Vector2
---@operator sub(VectorLike): Vector2
---@operator unm: Vector2
---@operator mul(number): Vector2
---@operator mul(Quaternion): Vector3
---@operator div(number): Vector2
---@operator mul(Vector2): Vector2
---@operator div(Vector2): Vector2
---@overload fun(x?: number, y?: number): Vector2
local Vector2 = {}

--- A missing component is 0. Calling the class does the same.
---@param x? number
---@param y? number
---@return Vector2
function Vector2.New(x, y) end

--- A native copy of any vector.
---@param v VectorLike
---@return Vector2
function Vector2.Clone(v) end

--- The components.
---@param v VectorLike
---@return number, number
function Vector2.Get(v) end

--- Exactly equal.
---@param a VectorLike
---@param b VectorLike
---@return boolean
function Vector2.Equals(a, b) end

--- As `tostring`: `(1, 2.5, -3)`.
---@param v VectorLike
---@return string
function Vector2.ToString(v) end

--- A plain table of the exact components, for messages and serializers.
---@param v VectorLike
---@return table<string, number>
function Vector2.ToTable(v) end

--- 0 to 180 degrees, right for tiny angles too; 0 with a zero vector.
---@param from VectorLike
---@param to VectorLike
---@return number
function Vector2.Angle(from, to) end

--- `Angle`, positive counter-clockwise.
---@param from VectorLike
---@param to VectorLike
---@return number
function Vector2.SignedAngle(from, to) end

--- A quarter turn counter-clockwise.
---@param v VectorLike
---@return Vector2
function Vector2.Perpendicular(v) end

--- The reflection in a normal of any length but zero, times a bounciness from 0 to 1 (default 1).
---@param velocity VectorLike
---@param normal VectorLike
---@param bounciness? number
---@return Vector2
function Vector2.Bounce(velocity, normal, bounciness) end

--- Shortened to at most that length.
---@param v VectorLike
---@param maxLength number
---@return Vector2
function Vector2.ClampMagnitude(v, maxLength) end

--- The length of `a - b`.
---@param a VectorLike
---@param b VectorLike
---@return number
function Vector2.Distance(a, b) end

--- The dot product.
---@param a VectorLike
---@param b VectorLike
---@return number
function Vector2.Dot(a, b) end

--- The cosine between the two, at least 0; 0 with a zero vector.
---@param normal VectorLike
---@param toLight VectorLike
---@return number
function Vector2.Lambert(normal, toLight) end

--- From `a` to `b` as `t` goes from 0 to 1, where it is clamped.
---@param a VectorLike
---@param b VectorLike
---@param t number
---@return Vector2
function Vector2.Lerp(a, b, t) end

--- `Lerp` for any `t`.
---@param a VectorLike
---@param b VectorLike
---@param t number
---@return Vector2
function Vector2.LerpUnclamped(a, b, t) end

--- The length.
---@param v VectorLike
---@return number
function Vector2.Magnitude(v) end

--- The length squared.
---@param v VectorLike
---@return number
function Vector2.SqrMagnitude(v) end

--- The greater of each component.
---@param a VectorLike
---@param b VectorLike
---@return Vector2
function Vector2.Max(a, b) end

--- The lesser of each component.
---@param a VectorLike
---@param b VectorLike
---@return Vector2
function Vector2.Min(a, b) end

--- Never overshoots; a negative distance moves away.
---@param current VectorLike
---@param target VectorLike
---@param maxDistance number
---@return Vector2
function Vector2.MoveTowards(current, target, maxDistance) end

--- At unit length, or zero if it is no longer than 1e-5.
---@param v VectorLike
---@return Vector2
function Vector2.Normalize(v) end

--- `direction - 2 * Dot(direction, normal) * normal`, with the normal as given.
---@param direction VectorLike
---@param normal VectorLike
---@return Vector2
function Vector2.Reflect(direction, normal) end

--- The product of each component.
---@param a VectorLike
---@param b VectorLike
---@return Vector2
function Vector2.Scale(a, b) end

--- The new position and velocity of a damped spring. The defaults are infinity and the global `Time.deltaTime`.
---@param current VectorLike
---@param target VectorLike
---@param velocity VectorLike
---@param smoothTime number
---@param maxSpeed? number
---@param deltaTime? number
---@return Vector2, Vector2
function Vector2.SmoothDamp(current, target, velocity, smoothTime, maxSpeed, deltaTime) end

--- Sets the components; a missing one is 0.
---@param x? number
---@param y? number
---@return Vector2
function Vector2:Set(x, y) end

--- Becomes `w`, in place.
---@param w VectorLike
---@return Vector2
function Vector2:Copy(w) end

--- Adds `w`, in place.
---@param w VectorLike
---@return Vector2
function Vector2:Add(w) end

--- Subtracts `w`, in place.
---@param w VectorLike
---@return Vector2
function Vector2:Sub(w) end

--- Scales by a number, or turns by a rotation, in place.
---@param by number|QuaternionLike
---@return Vector2
function Vector2:Mul(by) end

--- Divides by `n`, in place.
---@param n number
---@return Vector2
function Vector2:Div(n) end

--- Adds `w * n`, in place.
---@param w VectorLike
---@param n number
---@return Vector2
function Vector2:AddScaled(w, n) end

--- Becomes `normalized`, in place.
---@return Vector2
function Vector2:SetNormalize() end

--- Becomes its reflection, in place.
---@param normal VectorLike
---@return Vector2
function Vector2:SetReflect(normal) end
