--- The levels that both engines play, in the XY plane. Each is a box of walls around the origin.
local random = require("bench.pond").random
local levels = {}

---@class Level
---@field name string
---@field half number half the width and height
---@field gravity number
---@field bounciness number
---@field radius number of a ball
---@field balls { x: number, y: number, vx: number, vy: number }[]
---@field tiles { x: number, y: number }[] of size 1. Each breaks at its third hit
---@field doors { x: number, y: number }[] 6 by 1, which slide to and fro
---@field pegs { x: number, y: number }[] of radius 0.4

--- Blocks of 5 by 5 tiles with streets between them.
---@type Level
levels.tanks = {
  name = "tank map",
  half = 100,
  gravity = 0,
  bounciness = 1,
  radius = 0.2,
  balls = {},
  tiles = {},
  doors = {},
  pegs = {},
}
for i = 0, 9999 do
  local column, row = i % 100, math.floor(i / 100)
  local x, y = column + 5 * math.floor(column / 5), row + 5 * math.floor(row / 5)
  levels.tanks.tiles[i + 1] = { x = x - 97, y = y - 97 }
end
for i = 1, 10 do
  levels.tanks.doors[i] = { x = random(80), y = 20 * i - 110 }
end
for i = 1, 200 do
  local heading = random(math.pi)
  levels.tanks.balls[i] =
    { x = i % 19 * 10 - 90, y = i % 9 * 20 - 80, vx = 40 * math.cos(heading), vy = 40 * math.sin(heading) }
end

---@type Level
levels.pegs = {
  name = "peg board",
  half = 26,
  gravity = -20,
  bounciness = 0.7,
  radius = 0.25,
  balls = {},
  tiles = {},
  doors = {},
  pegs = {},
}
for i = 0, 499 do
  local row = math.floor(i / 25)
  levels.pegs.pegs[i + 1] = { x = i % 25 * 2 + row % 2 - 24.5, y = 18 - 2 * row }
end
for i = 1, 1000 do
  levels.pegs.balls[i] = { x = random(24), y = 22 + random(3), vx = random(3), vy = 0 }
end

--- How far a door has slid.
---@param time number
---@return number
function levels.slide(time) return 4 * math.sin(time) end

return levels
