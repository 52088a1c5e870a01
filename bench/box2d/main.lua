--- Times whole frames of two levels, and rays, beside Box2D's continuous bullets. Run it with LÖVE.
local clock, engines, levels = require "bench.clock", require "engines", require "levels"
local random = require("bench.pond").random
local FRAMES = 1200

--- A ball that has been among the pegs for ten seconds starts again.
---@param game Game
---@param level Level
local function play(game, level)
  for frame = 1, FRAMES do
    for ball = frame % 600 + 1, #level.pegs > 0 and #level.balls or 0, 600 do
      game.drop(ball)
    end
    game.frame(frame)
  end
end

---@param game Game
---@param level Level
---@return integer # the balls that have ended, or left the level
local function countLost(game, level)
  local lost = 0
  for ball = 1, #level.balls do
    local x, y = game.ball(ball)
    if not (x and y and math.max(math.abs(x), math.abs(y)) <= level.half) then lost = lost + 1 end
  end
  return lost
end

---@param level Level
---@param start fun(level: Level): Game
---@return number microseconds, integer lost
local function timeFrames(level, start)
  local best, lost = math.huge, 0
  for _ = 1, 3 do
    local game = start(level)
    best, lost = math.min(best, clock.seconds(play, game, level)), countLost(game, level)
  end
  return best / FRAMES * 1e6, lost
end

local rays = {}
for i = 1, 1000 do
  local heading = random(math.pi)
  rays[i] =
    { i % 19 * 10 - 90 + random(1), i % 17 * 10 - 80 + random(1), 50 * math.cos(heading), 50 * math.sin(heading) }
end

---@param game Game
---@return number nanoseconds
local function timeRays(game)
  return clock.perFrame(function(number)
    local ray = rays[number % #rays + 1]
    game.ray(ray[1], ray[2], ray[3], ray[4])
  end)
end

print(("\n%-24s %10s %6s %10s %6s"):format("microseconds a frame", "Arena", "lost", "Box2D", "lost"))
for _, level in ipairs { levels.tanks, levels.pegs } do
  local ours, ourLost = timeFrames(level, engines.ricochet)
  local theirs, theirLost = timeFrames(level, engines.Box2D)
  print(("%-24s %10.1f %6d %10.1f %6d %6.1fx"):format(level.name, ours, ourLost, theirs, theirLost, theirs / ours))
end
local ours, theirs = timeRays(engines.ricochet(levels.tanks)), timeRays(engines.Box2D(levels.tanks))
print(("%-24s %10.0f %17.0f %13.1fx"):format("ns a ray in the tank map", ours, theirs, theirs / ours))
love.event.quit()
