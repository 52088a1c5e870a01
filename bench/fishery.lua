--- The fishing room that every contender plays. Fish cross the pond on cubic curves, and one that leaves or is caught
--- is replaced. Four cannons fire bouncing shots. A hit ends its shot, and every eighth hit catches its fish.
local pond = require "bench.pond"
local random = pond.random
local fishery = { hitsACatch = 8, widestFish = 3, routes = {}, shots = {} }

for i = 1, 40 do
  local way = i % 2 * 2 - 1
  fishery.routes[i] = {
    x = { 104 * way, 35 * way + random(30), -35 * way + random(30), -104 * way },
    z = { random(48), random(80), random(80), random(48) },
    seconds = 16 + random(6),
    radius = 2.2 + random(0.8),
  }
end

for i = 1, 500 do
  local side, heading = i % 2 * 2 - 1, random(1.25)
  local vx, vz = pond.speed * math.sin(heading), -side * pond.speed * math.cos(heading)
  fishery.shots[i] = { x = i % 4 < 2 and 40 or -40, z = 51 * side, vx = vx, vz = vz }
end

--- How far along its route one of the first fish starts.
---@param number integer
---@return number share
function fishery.headStart(number) return number * 0.7548777 % 1 end

--- The shots that are fired in a frame.
---@param frame integer
---@param shotsAFrame number
---@return integer first, integer last
function fishery.volley(frame, shotsAFrame)
  return math.floor((frame - 1) * shotsAFrame) + 1, math.floor(frame * shotsAFrame)
end

return fishery
