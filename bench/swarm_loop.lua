--- The fight of boss.lua as a LuaJIT programmer would write it without ricochet: a ring of structs for each kind, and
--- no walls. Prints nanoseconds a frame. The argument is the number of bullets.
local array, boss, clock = require "bench.array", require "bench.boss", require "bench.clock"
local count, DT, REACH = tonumber(arg[1]) or 0, 1 / 60, boss.shotRadius + boss.playerRadius
local RING = 2 ^ math.ceil(math.log(count / 2) / math.log(2))
local floats, rings, fired, hits = array("float", 16 * count), {}, 0, 0
for i in ipairs(boss.kinds) do
  rings[i] = { shots = array("struct { double x, y, hx, hy, speed, born; }", RING), oldest = 0, next = 0 }
end

---@param number integer of the kind
---@param first integer
---@param last integer
---@param frame integer
---@param at integer in the floats
---@return integer at
local function fly(number, first, last, frame, at)
  local kind, shots, now, px, py = boss.kinds[number], rings[number].shots, frame * DT, boss.player(frame)
  local turn, keep, gain =
    math.rad(kind.turn or 0) * DT, math.exp(-(kind.drag or 0) * DT), (kind.acceleration or 0) * DT
  local cos, sin, low, high = math.cos(turn), math.sin(turn), kind.minSpeed or 0, kind.maxSpeed or 1e9
  for i = first, last do
    local s = shots[i]
    local speed = math.min(math.max(s.speed * keep + gain, low), high)
    local hx, hy = cos * s.hx - sin * s.hy, sin * s.hx + cos * s.hy
    local x, y = s.x + hx * speed * DT, s.y + hy * speed * DT
    if (x - px) ^ 2 + (y - py) ^ 2 < REACH * REACH then
      hits, x = hits + 1, 1e6
    end
    s.x, s.y, s.hx, s.hy, s.speed = x, y, hx, hy, speed
    floats[at], floats[at + 1], floats[at + 3], floats[at + 4] = x, y, hx * speed, hy * speed
    floats[at + 6], floats[at + 7], at = number, now - s.born, at + 8
  end
  return at
end

print(clock.perFrame(function(frame)
  for _ = 1, count * DT / boss.lifetime + 0.5 do
    fired = fired + 1
    local from = boss.shots[fired % #boss.shots + 1]
    local ring, speed = rings[from.kind], boss.kinds[from.kind].speed
    local s = ring.shots[ring.next]
    s.x, s.y, s.hx, s.hy, s.speed, s.born = 0, 0, from.vx / speed, from.vy / speed, speed, frame * DT
    ring.next = (ring.next + 1) % RING
  end
  local at = 0
  for number, ring in ipairs(rings) do
    while ring.oldest ~= ring.next and ring.shots[ring.oldest].born + boss.lifetime <= frame * DT do
      ring.oldest = (ring.oldest + 1) % RING
    end
    local wraps = ring.next < ring.oldest
    at = fly(number, ring.oldest, (wraps and RING or ring.next) - 1, frame, at)
    if wraps then at = fly(number, 0, ring.next - 1, frame, at) end
  end
end, boss.lifetime / DT))
assert(hits > 0)
