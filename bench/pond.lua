--- The scene that every contender flies: a 192 by 108 pond, at 60 frames and 60 units a second.
local pond = { halfWidth = 96, halfDepth = 54, speed = 60, dt = 1 / 60, fishRadius = 1.5 }

local state = 20270102.0

---@param size number
---@return number # between -size and size
function pond.random(size)
  state = state * 48271 % 2147483647
  return size * (state / 1073741824 - 1)
end

---@return number x, number z, number vx, number vz
function pond.shot()
  local heading = pond.random(math.pi)
  return pond.random(95), pond.random(53), pond.speed * math.cos(heading), pond.speed * math.sin(heading)
end

---@param count integer
---@return { x: number, z: number }[]
function pond.school(count)
  local school = {}
  for i = 1, count do
    school[i] = { x = pond.random(88), z = pond.random(48) }
  end
  return school
end

--- How far along x the school has swum.
---@param frame integer
---@return number
function pond.sway(frame) return 5 * math.sin(frame / 60) end

return pond
