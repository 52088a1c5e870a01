-- A brick breaker that plays itself: the bricks and the paddle are solids, and the ball is a bullet.
-- Draws the first seconds to the SVG file that the first argument names.
local ricochet, Sketch = require "ricochet", require "ricochet.sketch"
local Vector3, Mathf = ricochet.Vector3, ricochet.Mathf

local WIDTH, HEIGHT, BRICK, SPEED = 640, 480, Vector3(60, 24), 420
local arena = ricochet.Arena.New { min = Vector3.zero, max = Vector3(WIDTH, HEIGHT) }
local picture = Sketch.New { title = "Eight seconds from the serve (blue dot). The dashed bricks are broken" }

local bricks, returns = 0, 0
for row = 0, 3 do
  for column = 0, 8 do
    arena:AddTarget { position = Vector3(64 + 64 * column, 320 + 28 * row), size = BRICK, solid = true }
    bricks = bricks + 1
  end
end
-- A size with one length, and a radius, make a capsule.
local paddleAt = Vector3(WIDTH / 2, 40)
local paddle = arena:AddTarget { position = paddleAt, size = Vector3(80, 0), radius = 8, solid = true, data = "paddle" }

local serve = Vector3(WIDTH / 2, 60)
local trail = { serve }

---@param bounce ArenaEvent
local function onBounce(bounce)
  trail[#trail + 1] = bounce.position
  if bounce.target == paddle then
    -- The further from the middle the ball lands, the more it slants.
    local offset = bounce.position - assert(arena:Position(paddle))
    arena:SetVelocity(bounce.bullet, bounce.velocity + Vector3(6 * offset.x, 0))
    returns = returns + 1
  elseif bounce.target then
    picture:Box(assert(arena:Position(bounce.target)), BRICK, { color = "silver", dashed = true })
    arena:RemoveTarget(bounce.target)
    bricks = bricks - 1
  elseif bounce.wall == "Floor" then
    arena:Remove(bounce.bullet)
  end
end

-- Equal speed limits keep the ball's speed, whatever the paddle does to it.
local kind = arena:Define { radius = 6, minSpeed = SPEED, maxSpeed = SPEED, onBounce = onBounce }
local ball = arena:Fire(kind, serve, Vector3(3, 4))

--- Plays until then, unless the game ends first.
---@param seconds number
local function playUntil(seconds)
  while arena:Count() > 0 and bricks > 0 and arena:Time() < seconds do
    -- A player would give the mouse's x here. This one follows the ball, a little unsteadily.
    local wanted = assert(arena:Position(ball)).x + 25 * Mathf.Sin(2 * arena:Time())
    paddleAt.x = Mathf.MoveTowards(paddleAt.x, Mathf.Clamp(wanted, 48, WIDTH - 48), 8)
    arena:MoveTarget(paddle, paddleAt)
    arena:Step(1 / 60)
  end
  print(("%.0f s: %d bricks left, %d returns"):format(arena:Time(), bricks, returns))
end

playUntil(8)
trail[#trail + 1] = arena:Position(ball)
picture:Path(trail, { color = "royalblue" }):Point(serve, { color = "royalblue" })
picture:Arena(arena):Save(arg[1] or "bricks.svg")
playUntil(600)
print(bricks == 0 and "The wall is cleared" or "The ball is lost")
