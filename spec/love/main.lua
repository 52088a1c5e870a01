-- Plays a short round of the LÖVE example with scripted input, and fails unless each weapon catches fish.
package.path = "examples/love-fishing/?.lua;" .. package.path
function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end

love.math.setRandomSeed(1)
dofile "examples/love-fishing/main.lua"
local pond = require "pond"

local function play(frames, shooting)
  for frame = 1, frames do
    if shooting and frame % 12 == 0 then love.mousepressed(frame * 37 % 1280, 100) end
    love.update(1 / 60)
    if frame % 120 == 0 then love.draw() end
  end
end

love.keypressed "v"
for number, weapon in ipairs(pond.weapons) do
  local before = pond.caught
  love.keypressed(tostring(number))
  play(240, true)
  play(600, false)
  print(("%s caught %d fish"):format(weapon.name, pond.caught - before))
  assert(pond.caught > before)
end
local veteran = pond.school[1].id
play(3000, false)
assert(not pond.arena:Position(veteran), "a fish never left")
assert(#pond.arena:Targets() == #pond.school)
for _, target in ipairs(pond.arena:Targets()) do
  assert(target.path, "a fish is off its path")
end
love.keypressed "space"
play(60, false)
assert(pond.arena:Count() == 100000)
os.exit(0)
