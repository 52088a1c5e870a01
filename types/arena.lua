---@meta _

--- A kind of bullet, for the arena that defined it and that arena's clones.
---@class Kind
---@field number integer from 1, in order of definition
---@field radius number

---@class KindOptions
---@field radius number? 0
---@field bounciness number? 1
---@field gravity VectorLike? zero
---@field lifetime number? seconds; math.huge
---@field maxBounces number? math.huge
---@field pierce number? 0
---@field mask integer? every layer
---@field turnRate number? degrees a second; math.huge
---@field onBounce fun(bounce: ArenaEvent)?
---@field onHit (fun(hit: ArenaEvent): boolean?)? returns false to refuse the hit
---@field onRest fun(rest: ArenaEvent)?
---@field onEnd fun(ending: ArenaEvent)?

---@class ArenaEvent
---@field arena Arena
---@field bullet integer
---@field data any
---@field time number
---@field position Vector3 the bullet's centre
---@field velocity Vector3 after the event
---@field wall string of a bounce
---@field normal Vector3 of a bounce
---@field target integer of a hit
---@field targetData any of a hit
---@field reason "hit"|"bounces"|"lifetime"|"removed" of an end

--- A sphere, with a radius, or a box, with a size.
---@class TargetOptions
---@field position VectorLike
---@field radius number?
---@field size VectorLike?
---@field rotation QuaternionLike?
---@field layers integer? 1
---@field data any

---@class ArenaTarget
---@field id integer
---@field position Vector3
---@field radius number? of a sphere
---@field size Vector3 of a box
---@field rotation Quaternion of a box
---@field layers integer
---@field data any

---@class ArenaWall
---@field name string
---@field point Vector3 of a plane
---@field normal Vector3 of a plane
---@field center Vector3 of an obstacle
---@field size Vector3 of an obstacle
---@field rotation Quaternion of an obstacle

---@class Arena
local Arena = {}

--- Empty, or a box. An axis on which the corners agree is flat.
---@param bounds { min: VectorLike, max: VectorLike }?
---@return Arena
function Arena.New(bounds) end

---@param name string
---@param point VectorLike
---@param normal VectorLike points inside
function Arena:AddWall(name, point, normal) end

---@param name string
---@param center VectorLike
---@param size VectorLike
---@param rotation QuaternionLike?
function Arena:AddObstacle(name, center, size, rotation) end

---@param name string of a wall or an obstacle
---@return boolean found
function Arena:RemoveWall(name) end

---@return ArenaWall[]
function Arena:Walls() end

---@param target TargetOptions
---@return integer id
function Arena:AddTarget(target) end

---@param id integer
---@param position VectorLike
---@param rotation QuaternionLike?
---@return boolean found
function Arena:MoveTarget(id, position, rotation) end

---@param id integer
---@return boolean found
function Arena:RemoveTarget(id) end

---@return ArenaTarget[]
function Arena:Targets() end

---@param center VectorLike
---@param radius number
---@param mask integer?
---@return integer[] targets nearest first
function Arena:OverlapSphere(center, radius, mask) end

---@param from VectorLike
---@param to VectorLike
---@param radius number?
---@param mask integer?
---@return integer[] targets nearest first, up to the first wall
---@return Vector3 stop
function Arena:Cast(from, to, radius, mask) end

---@param options KindOptions
---@return Kind
function Arena:Define(options) end

---@param kind Kind
---@param position VectorLike
---@param velocity VectorLike
---@param data any
---@return integer id
function Arena:Fire(kind, position, velocity, data) end

--- Flies every bullet, and calls the handlers.
---@param dt number seconds, from 0 to 60
function Arena:Step(dt) end

---@param id integer of a bullet or a target
---@param out VectorLike? is filled and returned in place of a new vector
---@return Vector3?
function Arena:Position(id, out) end

---@param id integer
---@param out VectorLike? is filled and returned in place of a new vector
---@return Vector3?
function Arena:Velocity(id, out) end

---@param id integer of a bullet or a target
---@return any
function Arena:Data(id) end

---@param id integer
---@return Kind?
function Arena:Kind(id) end

---@param id integer
---@param position VectorLike
---@return boolean found
function Arena:SetPosition(id, position) end

---@param id integer
---@param velocity VectorLike
---@return boolean found
function Arena:SetVelocity(id, velocity) end

---@param id integer
---@param target integer? nil unlocks
---@return boolean found
function Arena:Lock(id, target) end

--- Calls onEnd before it returns.
---@param id integer
---@return boolean found
function Arena:Remove(id) end

---@return integer bullets
function Arena:Count() end

---@return number seconds
function Arena:Time() end

--- Gives each bullet's id, position, velocity and data.
---@return fun(): integer, number, number, number, number, number, number, any
function Arena:Bullets() end

--- Eight floats a bullet: position, velocity, kind number and age.
---@return lightuserdata floats valid until the next call on the arena
---@return integer count
function Arena:Pack() end

---@param kind Kind
---@param position VectorLike
---@param velocity VectorLike
---@param seconds number
---@return Vector3[]
function Arena:Predict(kind, position, velocity, seconds) end

---@return Arena
function Arena:Clone() end

---@return string
function Arena:Checksum() end
