--- What values.lua times, by group. A call sees the group's class as C, vectors a, b and unit of its
--- size, rotations p and q, the loop's counter i and a number t from 0 to 1.

---@param text string calls, with two spaces or a new line between them
---@return string[]
local function list(text)
  local calls = {}
  for call in text:gsub("  +", "\n"):gmatch "[^\n]+" do
    calls[#calls + 1] = call
  end
  return calls
end

local VECTOR = [[
C(i, 2, 3)  C.New(t, 2.5, 3.5)  C.one  C.Clone(a)  C.Get(a)  C.Equals(a, b)  C.ToString(a)
a + b  a - b  -a  a * t  a / t  a == b  a + b * t  a.magnitude  a.sqrMagnitude  a.normalized
C.Angle(a, b)  C.Bounce(a, b, t)  C.ClampMagnitude(a, t)  C.Distance(a, b)  C.Dot(a, b)  C.Lambert(a, b)
C.Lerp(a, b, t)  C.LerpUnclamped(a, b, t)  C.Magnitude(a)  C.SqrMagnitude(a)  C.Max(a, b)  C.Min(a, b)
C.MoveTowards(a, b, t)  C.Normalize(a)  C.Reflect(a, b)  C.Scale(a, b)  C.SmoothDamp(a, b, unit, 0.3, 99, t)
]]

local IN_PLACE = [[
a:Set(t, t, t)  a:Copy(b)  a:Add(b)  a:Sub(b)  a:Mul(1.0)  a:Div(1.0)  a:AddScaled(b, t)  a:Scale(unit)
a:SetNormalize()  a:SetReflect(unit)
]]

---@type { name: string, class: string, calls: string[] }[]
return {
  {
    name = "Vector3",
    class = "Vector3",
    calls = list(VECTOR .. [[
C.Cross(a, b)  C.Project(a, b)  C.ProjectOnPlane(a, b)  C.SignedAngle(a, b, unit)  C.Slerp(a, b, t)
C.SlerpUnclamped(a, b, t)  C.RotateTowards(a, b, t / 9, t)  C.OrthoNormalize(a, b)]]),
  },
  { name = "Vector2", class = "Vector2", calls = list(VECTOR .. "C.Perpendicular(a)  C.SignedAngle(a, b)") },
  { name = "Vector3 in place", class = "Vector3", calls = list(IN_PLACE) },
  { name = "Vector2 in place", class = "Vector2", calls = list(IN_PLACE) },
  { name = "Fields", class = "Vector3", calls = { "a.x", "nil a.x = t" } },
  {
    name = "Quaternion",
    class = "Quaternion",
    calls = list [[
C.Euler(360 * t, 20, 30)  C.FromToRotation(a, b)  C.Dot(p, q)  C.Inverse(q)  C.Slerp(p, q, t)  q * a  p * q
C.New(t, t, t, t)  C.identity  C.Clone(q)  C.Get(q)  C.Equals(p, q)  C.ToString(q)  p == q  q.eulerAngles
C.Angle(p, q)  C.AngleAxis(360 * t, a)  C.Lerp(p, q, t)  C.LerpUnclamped(p, q, t)  C.SlerpUnclamped(p, q, t)
C.LookRotation(a)  C.Normalize(q)  C.RotateTowards(p, q, t)  C.ToAngleAxis(q)  q:Set(t, t, t, t)
q:SetEuler(t, 20, 30)  q:SetFromToRotation(a, b)  q:SetLookRotation(a)  q:SetNormalize()]],
  },
  { name = "ReflectBullet", class = "Vector3", calls = { "nil bullet.Dir = heading reflect(bullet, walls[i % 2])" } },
  {
    name = "Mathf",
    class = "Mathf",
    calls = list [[
C.Abs(t)  C.Acos(t)  C.Asin(t)  C.Atan(t)  C.Atan2(t, 0.5)  C.Sin(9 * t)  C.Cos(9 * t)  C.Tan(9 * t)  C.Sqrt(t)
C.Exp(t)  C.Log(t)  C.Log10(t)  C.Pow(t, 2.2)  C.Ceil(t)  C.CeilToInt(t)  C.Floor(t)  C.FloorToInt(t)  C.Round(t)
C.RoundToInt(t)  C.Sign(t)  C.Max(t, 0.5)  C.Min(t, 0.5)  C.Clamp(t, 0.2, 0.8)  C.Clamp01(t)  C.Approximately(t, 0.5)
C.Lerp(2.5, 7.5, t)  C.LerpUnclamped(2.5, 7.5, t)  C.LerpAngle(350.5, 7.5, t)  C.InverseLerp(0.2, 0.8, t)
C.SmoothStep(2.5, 7.5, t)  C.MoveTowards(2.5, 7.5, t)  C.MoveTowardsAngle(350.5, 7.5, t)  C.DeltaAngle(t, 350.5)
C.Repeat(t, 0.3)  C.PingPong(t, 0.3)  C.SmoothDamp(2.5, 7.5, 0.5, 0.3, 99.5, t)
C.SmoothDampAngle(2.5, 7.5, 0.5, 0.3, 99.5, t)  C.NextPowerOfTwo(i)  C.ClosestPowerOfTwo(i)  C.IsPowerOfTwo(i)]],
  },
}
