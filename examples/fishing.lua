-- A fishing game's bullet class, written as it would be for Unity, bouncing round four walls.
require "ricochet.globals"
local ricochet = require "ricochet"

local HALF_WIDTH, HALF_DEPTH = 16, 9

---@class Bullet
---@field Dir Vector3
---@field speed number
---@field bulletObjLength number
---@field collideLastIden string?
---@field o_Transform { position: Vector3, rotation: Quaternion }
local Bullet = {}
Bullet.__index = Bullet

-- This one line stands in for the game's own bounce.
Bullet.ReflectBullet = ricochet.ReflectBullet

---@param position Vector3
---@param heading number degrees clockwise from +Z
---@return Bullet
function Bullet.New(position, heading)
  local rotation = Quaternion.Euler(0, heading, 0)
  return setmetatable({
    Dir = Vector3.forward * rotation,
    speed = 20,
    bulletObjLength = 0.5,
    o_Transform = { position = position, rotation = rotation },
  }, Bullet)
end

---@param deltaTime number
function Bullet:Update(deltaTime)
  self.o_Transform.position = self.o_Transform.position + self.Dir * (self.speed * deltaTime)
end

--- Stands in for the engine's trigger colliders.
---@param position Vector3
---@return table[]
local function collidersAt(position)
  local colliders = {}
  for _, wall in ipairs {
    { "LeftWall", position.x <= -HALF_WIDTH },
    { "RightWall", position.x >= HALF_WIDTH },
    { "BackWall", position.z <= -HALF_DEPTH },
    { "ForwardWall", position.z >= HALF_DEPTH },
  } do
    if wall[2] then colliders[#colliders + 1] = { transform = { name = wall[1] } } end
  end
  return colliders
end

local bullet = Bullet.New(Vector3(0, 0, -8), 50)
local REPORT = "%4.2f s  %-11s at (%5.1f, %4.1f), new heading %3.0f"
for frame = 1, 360 do
  bullet:Update(1 / 60)
  for _, collider in ipairs(collidersAt(bullet.o_Transform.position)) do
    if bullet:ReflectBullet(collider) then
      local at, heading = bullet.o_Transform.position, bullet.o_Transform.rotation.eulerAngles.y
      print(REPORT:format(frame / 60, collider.transform.name, at.x, at.z, heading))
    end
  end
end
