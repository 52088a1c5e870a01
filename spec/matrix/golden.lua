-- Hashes the bits of what a script can see, area by area. Fails unless the hashes are those in
-- golden.txt and the committed saves play to theirs; with the argument "print", it only prints them.
local AREAS = "Vector2 Vector3 Quaternion Mathf operators ReflectBullet walls stillTargets "
  .. "paths movingTargets solids flight online rounds"
local areas = require "spec.matrix.areas"

local hash
local function mix(n) hash = (hash * 65599 + n) % 68719476731 end

-- Only exact operations, since not every Lua has string.pack.
local function mixNumber(n)
  if n ~= n or n == 0 or math.abs(n) == math.huge then return mix(n ~= n and 1 or n == 0 and 2 or n > 0 and 3 or 4) end
  mix(n < 0 and 5 or 6)
  n = math.abs(n + 0.0)
  local exponent = 1100
  while n < 1 do
    n, exponent = n * 65536, exponent - 16
  end
  while n >= 65536 do
    n, exponent = n / 65536, exponent + 16
  end
  mix(exponent)
  for _ = 1, 5 do
    local digits = math.floor(n)
    mix(digits)
    n = (n - digits) * 65536
  end
end

local function absorb(...)
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    if type(value) == "userdata" then
      absorb(value:Get())
    elseif type(value) == "number" then
      mixNumber(value)
    else
      for byte in tostring(value):gmatch "." do
        mix(byte:byte())
      end
    end
  end
end

local lines = {}
for area in AREAS:gmatch "%S+" do
  local i = #lines + 1
  hash = 0.0
  areas[area](absorb, require "spec.random"(2027 + i))
  lines[i] = ("%s %.0f\n"):format(area, hash)
end

if arg[1] ~= "print" then
  local i = 0
  for want in io.lines "spec/matrix/golden.txt" do
    i = i + 1
    assert(lines[i] == want .. "\n", ("the checksum is %s, not %s"):format(lines[i], want))
  end
  assert(i == #lines, "an area has no checksum")
  dofile "spec/saves/play.lua"
end
io.write(arg[1] == "print" and table.concat(lines) or "the same bits\n")
