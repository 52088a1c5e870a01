--- The room of fishery.lua as a Lua programmer would write it without ricochet. Its fish stand still within a frame.
--- Prints nanoseconds a frame. Arguments: fish, and shots a second.
local clock, fishery, pond = require "bench.clock", require "bench.fishery", require "bench.pond"
local array, floor, min, max = require "bench.array", math.floor, math.min, math.max
local fishCount, shotsAFrame = floor(tonumber(arg[1]) or 0), (tonumber(arg[2]) or 0) * pond.dt
local W, D, DT = pond.halfWidth, pond.halfDepth, pond.dt

-- A shot can reach only the fish whose centres are in two by two cells.
local REACH = fishery.widestFish + pond.speed * DT
local PER_CELL, COLUMNS, ROWS = 0.5 / REACH, 30, 22
local firsts = array("short", COLUMNS * ROWS)
local school = array("struct { double x, z, radius, t, dt, x0, x1, x2, x3, z0, z1, z2, z3; int next; }", fishCount)
local shots = array("struct { double x, z, vx, vz; }", 20000)
local spawned, flying, hits = 0, 0, 0

---@param p number[] control points
---@return number, number, number, number
local function powers(p)
  return p[1], 3 * (p[2] - p[1]), 3 * (p[3] - 2 * p[2] + p[1]), p[4] - p[1] - 3 * (p[3] - p[2])
end

---@param fish table
---@param t number
local function spawn(fish, t)
  spawned = spawned + 1
  local route = fishery.routes[spawned % #fishery.routes + 1]
  fish.radius, fish.t, fish.dt = route.radius, t, DT / route.seconds
  fish.x0, fish.x1, fish.x2, fish.x3 = powers(route.x)
  fish.z0, fish.z1, fish.z2, fish.z3 = powers(route.z)
end

local function swim()
  array.clear(firsts, COLUMNS * ROWS)
  for i = 1, fishCount do
    local f = school[i]
    if f.t >= 1 then spawn(f, 0) end
    local t = f.t + f.dt
    local x, z = f.x0 + t * (f.x1 + t * (f.x2 + t * f.x3)), f.z0 + t * (f.z1 + t * (f.z2 + t * f.z3))
    local cell = floor(z * PER_CELL + ROWS / 2) * COLUMNS + floor(x * PER_CELL + COLUMNS / 2)
    f.t, f.x, f.z, f.next, firsts[cell] = t, x, z, firsts[cell], i
  end
end

---@param shot table
---@param cell integer
---@return integer # a fish that it hits in this frame, or 0
local function hitIn(shot, cell)
  local i = firsts[cell]
  while i > 0 do
    local fish = school[i]
    local x, z = fish.x - shot.x, fish.z - shot.z
    local t = min(max((x * shot.vx + z * shot.vz) * pond.speed ^ -2, 0), DT)
    x, z = x - shot.vx * t, z - shot.vz * t
    if x * x + z * z <= fish.radius * fish.radius then break end
    i = fish.next
  end
  return i
end

local function fly()
  for i = flying, 1, -1 do
    local s = shots[i]
    local cell = floor((s.z - REACH) * PER_CELL + ROWS / 2) * COLUMNS + floor((s.x - REACH) * PER_CELL + COLUMNS / 2)
    local hit = hitIn(s, cell)
    if hit == 0 then hit = hitIn(s, cell + 1) end
    if hit == 0 then hit = hitIn(s, cell + COLUMNS) end
    if hit == 0 then hit = hitIn(s, cell + COLUMNS + 1) end
    if hit > 0 then
      local last = shots[flying]
      s.x, s.z, s.vx, s.vz = last.x, last.z, last.vx, last.vz
      hits, flying = hits + 1, flying - 1
      if hits % fishery.hitsACatch == 0 then
        school[hit].t, school[hit].radius = 1, 0
      end
    else
      local x, z = s.x + s.vx * DT, s.z + s.vz * DT
      if x > W or x < -W then
        x, s.vx = (x > 0 and 2 or -2) * W - x, -s.vx
      end
      if z > D or z < -D then
        z, s.vz = (z > 0 and 2 or -2) * D - z, -s.vz
      end
      s.x, s.z = x, z
    end
  end
end

for i = 1, fishCount do
  spawn(school[i], fishery.headStart(i))
end
print(clock.perFrame(function(frame)
  local first, last = fishery.volley(frame, shotsAFrame)
  for number = first, last do
    flying = flying + 1
    local shot, from = shots[flying], fishery.shots[number % #fishery.shots + 1]
    shot.x, shot.z, shot.vx, shot.vz = from.x, from.z, from.vx, from.vz
  end
  swim()
  fly()
end))
assert(hits > 0)
