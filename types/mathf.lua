---@meta _

---@class Mathf
---@field PI number
---@field Deg2Rad number
---@field Rad2Deg number
---@field Epsilon number
---@field Infinity number
---@field NegativeInfinity number
local Mathf = {}

---@param x number
---@return number
function Mathf.Abs(x) end

---@param x number
---@return number
function Mathf.Sqrt(x) end

---@param x number
---@return number
function Mathf.Exp(x) end

---@param x number
---@return number
function Mathf.Log10(x) end

---@param radians number
---@return number
function Mathf.Sin(radians) end

---@param radians number
---@return number
function Mathf.Cos(radians) end

---@param radians number
---@return number
function Mathf.Tan(radians) end

--- In radians.
---@param x number
---@return number
function Mathf.Asin(x) end

--- In radians.
---@param x number
---@return number
function Mathf.Acos(x) end

--- In radians.
---@param x number
---@return number
function Mathf.Atan(x) end

--- In radians.
---@param y number
---@param x number
---@return number
function Mathf.Atan2(y, x) end

---@param x number
---@param power number
---@return number
function Mathf.Pow(x, power) end

--- The base defaults to e.
---@param x number
---@param base? number
---@return number
function Mathf.Log(x, base) end

--- An integer where it fits one.
---@param x number
---@return integer
function Mathf.Floor(x) end

--- An integer where it fits one.
---@param x number
---@return integer
function Mathf.Ceil(x) end

--- An integer where it fits one.
---@param x number
---@return integer
function Mathf.FloorToInt(x) end

--- An integer where it fits one.
---@param x number
---@return integer
function Mathf.CeilToInt(x) end

--- Halves go to the even side.
---@param x number
---@return integer
function Mathf.Round(x) end

--- Halves go to the even side.
---@param x number
---@return integer
function Mathf.RoundToInt(x) end

--- 1 or -1; 1 for 0.
---@param x number
---@return integer
function Mathf.Sign(x) end

--- 0 for no arguments.
---@param ... number
---@return number
function Mathf.Min(...) end

--- 0 for no arguments.
---@param ... number
---@return number
function Mathf.Max(...) end

---@param x number
---@param min number
---@param max number
---@return number
function Mathf.Clamp(x, min, max) end

---@param x number
---@return number
function Mathf.Clamp01(x) end

--- Within a millionth of the larger.
---@param a number
---@param b number
---@return boolean
function Mathf.Approximately(a, b) end

--- `t` is clamped.
---@param a number
---@param b number
---@param t number
---@return number
function Mathf.Lerp(a, b, t) end

--- `t` is clamped.
---@param a number
---@param b number
---@param t number
---@return number
function Mathf.SmoothStep(a, b, t) end

--- The shorter way round, in degrees; `t` is clamped.
---@param a number
---@param b number
---@param t number
---@return number
function Mathf.LerpAngle(a, b, t) end

---@param a number
---@param b number
---@param t number
---@return number
function Mathf.LerpUnclamped(a, b, t) end

--- 0 to 1; 0 if `a == b`.
---@param a number
---@param b number
---@param x number
---@return number
function Mathf.InverseLerp(a, b, x) end

--- Never overshoots.
---@param current number
---@param target number
---@param maxDelta number
---@return number
function Mathf.MoveTowards(current, target, maxDelta) end

--- Never overshoots.
---@param current number
---@param target number
---@param maxDelta number
---@return number
function Mathf.MoveTowardsAngle(current, target, maxDelta) end

--- The shorter way round, above -180 and up to 180.
---@param current number
---@param target number
---@return number
function Mathf.DeltaAngle(current, target) end

--- 0 to `length`; 0 if that is 0.
---@param t number
---@param length number
---@return number
function Mathf.Repeat(t, length) end

--- 0 to `length`; 0 if that is 0.
---@param t number
---@param length number
---@return number
function Mathf.PingPong(t, length) end

--- As for vectors: returns the value and the velocity.
---@param current number
---@param target number
---@param velocity number
---@param smoothTime number
---@param maxSpeed? number
---@param deltaTime? number
---@return number, number
function Mathf.SmoothDamp(current, target, velocity, smoothTime, maxSpeed, deltaTime) end

--- As for vectors: returns the value and the velocity.
---@param current number
---@param target number
---@param velocity number
---@param smoothTime number
---@param maxSpeed? number
---@param deltaTime? number
---@return number, number
function Mathf.SmoothDampAngle(current, target, velocity, smoothTime, maxSpeed, deltaTime) end

--- 0 unless `x` is positive.
---@param x number
---@return integer
function Mathf.NextPowerOfTwo(x) end

--- 0 unless `x` is positive.
---@param x number
---@return integer
function Mathf.ClosestPowerOfTwo(x) end

--- True for 0, as in Unity.
---@param x number
---@return boolean
function Mathf.IsPowerOfTwo(x) end
