---@meta ricochet

--- Bounces a fishing game's bullet off the wall that the collider is, if it is one.
---@alias ReflectFunction fun(bullet: table|userdata, collider: table|userdata): bounced: boolean, wallId: any

---@class ReflectorWall
---@field normal VectorLike points into the arena
---@field tilt VectorLike? is added to the unit normal
---@field id any defaults to the wall's name

---@class ReflectorOptions
---@field walls table<string, ReflectorWall>
---@field planeNormal VectorLike? defaults to up
---@field nose VectorLike? defaults to forward

--- An engine's own classes. `typeIds` are xLua's numbers for the three structs.
---@class Engine
---@field Vector2 table
---@field Vector3 table
---@field Quaternion table
---@field typeIds table<string, integer>?

---@class ricochet
---@field Vector3 Vector3
---@field Vector2 Vector2
---@field Quaternion Quaternion
---@field Mathf Mathf
---@field Arena Arena
---@field Path Path
---@field ReflectBullet ReflectFunction
---@field Reflector fun(options: ReflectorOptions): ReflectFunction
---@field Attach fun(engine: Engine)
---@field engine Engine? is what `Attach` was given
---@field _VERSION string
local ricochet = {}

return ricochet
