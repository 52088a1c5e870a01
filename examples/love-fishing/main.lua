-- A fishing game for LÖVE 11. This file is the input; pond.lua has the rules, and scene.lua draws.
local pond, scene = require "pond", require "scene"

---@param dt number
function love.update(dt) pond.update(math.min(dt, 0.1)) end

function love.draw() scene.draw() end

---@param x number
---@param y number
function love.mousemoved(x, y) pond.aim:Set(x, y) end

---@param x number
---@param y number
function love.mousepressed(x, y)
  pond.aim:Set(x, y)
  pond.shoot()
end

---@param key string
function love.keypressed(key)
  pond.weapon = pond.weapons[tonumber(key)] or pond.weapon
  if key == "v" then scene.showsVectors = not scene.showsVectors end
  if key == "space" then pond.releaseSwarm() end
  if key == "escape" then love.event.quit() end
end
