--- What a Lua programmer would write instead of an Arena, knowing that the pond is a flat box: over
--- FFI structs under LuaJIT, and over tables elsewhere. Prints nanoseconds a frame.
--- Arguments: bullets, fish, and "pack" to fill a renderer's buffer too.
local array, clock, pond = require "bench.array", require "bench.clock", require "bench.pond"
local floor, min, max = math.floor, math.min, math.max
local count, school, packs = tonumber(arg[1]) or 0, pond.school(floor(tonumber(arg[2]) or 0)), arg[3] == "pack"
local W, D, DT, RADIUS = pond.halfWidth, pond.halfDepth, pond.dt, pond.fishRadius

local bullets = array("struct { double x, z, vx, vz; }", count)
for i = 1, count do
  local b = bullets[i]
  b.x, b.z, b.vx, b.vz = pond.shot()
end

local floats = array("float", packs and 8 * count or 0)

---@param age number
local function fly(age)
  for i = 1, count do
    local b = bullets[i]
    local x, z = b.x + b.vx * DT, b.z + b.vz * DT
    if x > W or x < -W then
      x, b.vx = (x > 0 and 2 or -2) * W - x, -b.vx
    end
    if z > D or z < -D then
      z, b.vz = (z > 0 and 2 or -2) * D - z, -b.vz
    end
    b.x, b.z = x, z
    if packs then
      local at = 8 * i
      floats[at - 7], floats[at - 6], floats[at - 5], floats[at - 4] = x, 0, z, b.vx
      floats[at - 3], floats[at - 2], floats[at - 1], floats[at] = 0, b.vz, 1, age
    end
  end
end

-- Each cell chains the fish that a bullet starting there could reach in one frame.
local CELL, COLUMNS, ROWS, REACH = 3, 65, 37, RADIUS + pond.speed * DT
local firsts = array("int", COLUMNS * ROWS)
local links = array("struct { double x, z; int next; }", 9 * #school)
local touches = 0

---@param sway number
local function index(sway)
  array.clear(firsts, COLUMNS * ROWS)
  local used = 0
  for _, fish in ipairs(school) do
    local x, z = fish.x + sway, fish.z
    for row = floor((z + D - REACH) / CELL), floor((z + D + REACH) / CELL) do
      for column = floor((x + W - REACH) / CELL), floor((x + W + REACH) / CELL) do
        used = used + 1
        local link, cell = links[used], row * COLUMNS + column + 1
        link.x, link.z, link.next, firsts[cell] = x, z, firsts[cell], used
      end
    end
  end
end

local function sweep()
  for i = 1, count do
    local b = bullets[i]
    local at = firsts[floor((b.z + D) / CELL) * COLUMNS + floor((b.x + W) / CELL) + 1]
    while at > 0 do
      local link = links[at]
      local x, z = link.x - b.x, link.z - b.z
      local t = min(max((x * b.vx + z * b.vz) / (b.vx * b.vx + b.vz * b.vz), 0), DT)
      x, z = x - b.vx * t, z - b.vz * t
      if x * x + z * z <= RADIUS * RADIUS then touches = touches + 1 end
      at = link.next
    end
  end
end

print(clock.perFrame(function(frame)
  if #school > 0 then
    index(pond.sway(frame))
    sweep()
  end
  fly(frame * DT)
end))
assert(#school == 0 or touches > 0)
