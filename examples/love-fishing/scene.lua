--- Draws the pond, with shapes alone.
local drawBullets, pond = require "bullets", require "pond"
local ricochet = require "ricochet"
local Vector2, Mathf = ricochet.Vector2, ricochet.Mathf
local g, arena = love.graphics, pond.arena
local WIDTH, HEIGHT = g.getDimensions()

local scene = { showsVectors = false }
local small, large = g.newFont(15), g.newFont(28)
local FISH_COLORS = { { 1, 0.62, 0.25 }, { 0.45, 0.8, 1 }, { 0.95, 0.4, 0.5 } }

local water = g.newMesh {
  { 0, 0, 0, 0, 0.05, 0.36, 0.52 },
  { WIDTH, 0, 0, 0, 0.04, 0.28, 0.48 },
  { WIDTH, HEIGHT, 0, 0, 0.01, 0.05, 0.15 },
  { 0, HEIGHT, 0, 0, 0.01, 0.08, 0.18 },
}

---@param time number
local function drawWater(time)
  g.setColor(1, 1, 1)
  g.draw(water)
  for i = 1, 6 do
    local x = i * 230 - 60 + 30 * math.sin(time / 3 + i)
    g.setColor(0.7, 0.95, 1, 0.03)
    g.polygon("fill", x, 0, x + 70, 0, x - 90, HEIGHT, x - 290, HEIGHT)
  end
  for i = 1, 40 do
    g.setColor(0.03, 0.22 + i % 3 * 0.05, 0.2)
    for joint = 0, 5 + i * 7 % 9 do
      g.ellipse(
        "fill",
        i * 331 % WIDTH + joint * math.sin(time + i + joint / 2),
        HEIGHT - 11 * joint,
        7 - joint * 0.35,
        10
      )
    end
    g.setColor(1, 1, 1, 0.12)
    g.circle("line", i * 197 % WIDTH + 8 * math.sin(time + i), (i * 83 - time * (20 + i)) % HEIGHT, 2 + i % 4)
  end
end

---@param fish Fish
---@param time number
local function drawFish(fish, time)
  local r, gr, b = unpack(time - fish.hurtAt < 0.1 and { 1, 1, 1 } or FISH_COLORS[fish.size])
  local flick = 0.2 * math.sin(9 * time + fish.id)
  local position, heading = assert(arena:Position(fish.id)), assert(arena:Velocity(fish.id))
  g.push()
  g.translate(position.x, position.y)
  g.rotate(Mathf.Atan2(heading.y, heading.x))
  g.scale(fish.radius, fish.way * fish.radius)
  g.setColor(0.75 * r, 0.75 * gr, 0.75 * b)
  g.polygon("fill", -0.8, 0, -1.75, flick - 0.65, -1.5, flick, -1.75, flick + 0.65)
  g.polygon("fill", 0.45, -0.6, -0.55, -1.15, -0.6, -0.5)
  g.setColor(r, gr, b)
  g.ellipse("fill", 0, 0, 1.15, 0.75, 32)
  g.setColor(1, 1, 1, 0.3)
  g.ellipse("fill", 0.05, 0.35, 0.8, 0.3, 24)
  g.setColor(1, 1, 1)
  g.circle("fill", 0.62, -0.18, 0.19, 16)
  g.setColor(0.02, 0.05, 0.12)
  g.circle("fill", 0.67, -0.18, 0.1, 12)
  g.pop()
end

local function drawCannon()
  local color, velocity = pond.weapon.color, pond.muzzleVelocity()
  local path = arena:Predict(pond.weapon.kind, pond.cannon, velocity, 1.6)
  for i = 2, #path do
    g.setColor(color[1], color[2], color[3], 0.9 / i)
    g.line(path[i - 1].x, path[i - 1].y, path[i].x, path[i].y)
  end
  g.setColor(color)
  local quarry = pond.quarry()
  if quarry then
    local position = assert(arena:Position(quarry))
    g.circle("line", position.x, position.y, 1.7 * arena:Data(quarry).radius)
  end
  g.push()
  g.translate(pond.cannon.x, pond.cannon.y)
  g.rotate(Mathf.Atan2(velocity.y, velocity.x))
  g.rectangle("fill", 0, -11, 58, 22, 5)
  g.setColor(0.12, 0.18, 0.28)
  g.circle("fill", 0, 0, 28)
  g.setColor(color)
  g.circle("line", 0, 0, 28)
  g.circle("fill", 0, 0, 9)
  g.pop()
end

---@param time number
local function drawSplashes(time)
  for _, splash in ipairs(pond.splashes) do
    local age, x, y = (time - splash.time) / 0.7, splash.position.x, splash.position.y
    local radius = splash.radius * math.min(1, 0.3 + 3 * age)
    g.setColor(1, 1, 0.85, 1 - age)
    g.circle("line", x, y, radius)
    if splash.points then
      g.printf("+" .. splash.points, large, x - 50, y - 16 - 40 * age, 100, "center")
    else
      for across = -0.8, 0.81, 0.2 do -- a net's mesh
        local a, b = across * radius, math.sqrt(1 - across * across) * radius
        g.line(x + a, y - b, x + a, y + b)
        g.line(x - b, y + a, x + b, y + a)
      end
    end
  end
end

---@param from Vector2
---@param to Vector2
local function drawArrow(from, to)
  local way = (to - from).normalized
  local left, right = to - way * 14 + way:Perpendicular() * 6, to - way * 14 - way:Perpendicular() * 6
  g.line(from.x, from.y, to.x, to.y)
  g.polygon("fill", to.x, to.y, left.x, left.y, right.x, right.y)
end

local function drawVectors()
  local colors = { { 0.6, 0.85, 1 }, { 0.5, 1, 0.5 }, { 1, 0.7, 0.4 } }
  for _, bounce in ipairs(pond.bounces) do
    local at, normal = Vector2.Clone(bounce.position), Vector2.Clone(bounce.normal)
    local reflected = Vector2.Normalize(bounce.velocity) * 130
    local arrows = { { at - reflected:Reflect(normal), at }, { at, at + normal * 70 }, { at, at + reflected } }
    for i, ends in ipairs(arrows) do
      g.setColor(colors[i])
      drawArrow(ends[1], ends[2])
    end
  end
  g.setColor(1, 1, 1)
  g.print({ colors[1], "incoming   ", colors[2], "normal   ", colors[3], "reflected" }, small, 20, 54)
end

local function drawPanel()
  g.setColor(1, 1, 1)
  g.print(("Score %d"):format(pond.score), large, 20, 14)
  g.printf(
    ("%d bullets\nStep %.3f ms"):format(arena:Count(), 1000 * pond.stepSeconds),
    small,
    0,
    16,
    WIDTH - 20,
    "right"
  )
  g.setColor(0, 0.03, 0.1, 0.65)
  g.rectangle("fill", 12, HEIGHT - 44, 440, 32, 8)
  g.rectangle("fill", WIDTH - 452, HEIGHT - 44, 440, 32, 8)
  for i, weapon in ipairs(pond.weapons) do
    g.setColor(weapon == pond.weapon and weapon.color or { 1, 1, 1, 0.55 })
    g.printf(("%d %s"):format(i, weapon.name), small, 110 * i - 98, HEIGHT - 37, 110, "center")
  end
  g.setColor(1, 1, 1, 0.75)
  g.printf("Click: fire     V: vectors     Space: 100,000 bullets", small, WIDTH - 452, HEIGHT - 37, 440, "center")
end

function scene.draw()
  local time = arena:Time()
  g.setLineWidth(2)
  drawWater(time)
  drawBullets()
  for _, fish in ipairs(pond.school) do
    drawFish(fish, time)
  end
  drawCannon()
  drawSplashes(time)
  if scene.showsVectors then drawVectors() end
  drawPanel()
end

return scene
