--- Each engine sets up a level, and returns what a frame does, a ray's length, and where each ball is.
local levels, ricochet = require "levels", require "ricochet"
local V, physics, DT, HITS_A_TILE = ricochet.Vector3, love.physics, 1 / 60, 3
local engines = {}

---@class Game
---@field frame fun(number: integer)
---@field ray fun(x: number, y: number, dx: number, dy: number): boolean
---@field ball fun(number: integer): number?, number?
---@field drop fun(number: integer) puts a ball back where it began

---@param level Level
---@return Game
function engines.ricochet(level)
  local arena = ricochet.Arena.New { min = V(-level.half, -level.half), max = V(level.half, level.half) }
  local health, doors, balls, a, b = {}, {}, {}, V(), V()
  for _, tile in ipairs(level.tiles) do
    health[arena:AddTarget { position = V(tile.x, tile.y), size = V.one, solid = true }] = HITS_A_TILE
  end
  for i, door in ipairs(level.doors) do
    doors[i] = arena:AddTarget { position = V(door.x, door.y), size = V(6, 1, 1), solid = true }
  end
  for _, peg in ipairs(level.pegs) do
    arena:AddTarget { position = V(peg.x, peg.y), radius = 0.4, solid = true }
  end

  ---@param bounce ArenaEvent
  local function chip(bounce)
    local tile = bounce.target
    if not (tile and health[tile]) then return end
    health[tile] = health[tile] - 1
    if health[tile] == 0 then arena:RemoveTarget(tile) end
  end
  local kind = arena:Define {
    radius = level.radius,
    bounciness = level.bounciness,
    friction = 0,
    gravity = V(0, level.gravity),
    onBounce = #level.tiles > 0 and chip or nil,
  }
  for i, ball in ipairs(level.balls) do
    balls[i] = arena:Fire(kind, V(ball.x, ball.y), V(ball.vx, ball.vy))
  end

  return {
    frame = function(number)
      for i, door in ipairs(level.doors) do
        arena:MoveTarget(doors[i], a:Set(door.x + levels.slide(number * DT), door.y, 0))
      end
      arena:Step(DT)
    end,
    ray = function(x, y, dx, dy) return arena:Raycast(a:Set(x, y, 0), b:Set(x + dx, y + dy, 0)) ~= nil end,
    ball = function(number)
      if arena:Position(balls[number], a) then return a:Get() end
    end,
    drop = function(number)
      local ball = level.balls[number]
      arena:SetPosition(balls[number], a:Set(ball.x, ball.y, 0))
      arena:SetVelocity(balls[number], a:Set(ball.vx, ball.vy, 0))
    end,
  }
end

---@param level Level
---@return Game
function engines.Box2D(level)
  physics.setMeter(1)
  local world, half, doors, balls, broken = physics.newWorld(0, level.gravity), level.half, {}, {}, {}

  ---@param at { x: number, y: number }
  ---@param sort string
  ---@param shape table
  ---@return table body, table fixture
  local function add(at, sort, shape)
    local body = physics.newBody(world, at.x, at.y, sort)
    local fixture = physics.newFixture(body, shape)
    fixture:setFriction(0)
    return body, fixture
  end

  add({ x = 0, y = 0 }, "static", physics.newChainShape(true, -half, -half, half, -half, half, half, -half, half))
  for _, tile in ipairs(level.tiles) do
    select(2, add(tile, "static", physics.newRectangleShape(1, 1))):setUserData(HITS_A_TILE)
  end
  for i, door in ipairs(level.doors) do
    doors[i] = add(door, "kinematic", physics.newRectangleShape(6, 1))
  end
  for _, peg in ipairs(level.pegs) do
    add(peg, "static", physics.newCircleShape(0.4))
  end
  for i, ball in ipairs(level.balls) do
    local body, fixture = add(ball, "dynamic", physics.newCircleShape(level.radius))
    fixture:setRestitution(level.bounciness)
    fixture:setGroupIndex(-1) -- balls pass through each other
    body:setBullet(true)
    body:setFixedRotation(true)
    body:setLinearVelocity(ball.vx, ball.vy)
    balls[i] = body
  end

  ---@param tile table a fixture
  local function chip(tile)
    local health = tile:getUserData()
    if health then tile:setUserData(health - 1) end
    if health == 1 then broken[#broken + 1] = tile end
  end
  if #level.tiles > 0 then world:setCallbacks(function(one, other)
    chip(one)
    chip(other)
  end) end

  local isBlocked
  local function keepNearest(_, _, _, _, _, fraction)
    isBlocked = true
    return fraction
  end

  return {
    frame = function(number)
      local speed = (levels.slide(number * DT) - levels.slide((number - 1) * DT)) / DT
      for _, door in ipairs(doors) do
        door:setLinearVelocity(speed, 0)
      end
      world:update(DT)
      while #broken > 0 do
        table.remove(broken):getBody():destroy()
      end
    end,
    ray = function(x, y, dx, dy)
      isBlocked = false
      world:rayCast(x, y, x + dx, y + dy, keepNearest)
      return isBlocked
    end,
    ball = function(number) return balls[number]:getPosition() end,
    drop = function(number)
      local ball = level.balls[number]
      balls[number]:setPosition(ball.x, ball.y)
      balls[number]:setLinearVelocity(ball.vx, ball.vy)
    end,
  }
end

return engines
