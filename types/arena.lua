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
---@field acceleration number? along the heading; 0
---@field minSpeed number? 0
---@field maxSpeed number? math.huge
---@field drag number? 0
---@field angularVelocity VectorLike? degrees a second; zero
---@field friction number? none
---@field timer number? seconds; none
---@field onTimer fun(event: ArenaEvent)?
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
---@field normal Vector3 of the surface that it met
---@field wall string the name of the wall or obstacle that it met
---@field target integer the target or solid that it met, or that has arrived
---@field targetData any
---@field part integer of a target that has parts, from 1
---@field reason "hit"|"bounces"|"lifetime"|"removed"|"crushed" of an end

---@class FollowOptions
---@field position VectorLike? with a path, an offset
---@field start number? the arena time at which it sets out; now
---@field rate number? seconds of path a second; 1
---@field loop boolean? false
---@field nose VectorLike? the model's axis that points along the path

--- A sphere, a box, or with both a radius and a size a rounded box.
---@class PartOptions
---@field position VectorLike?
---@field radius number?
---@field size VectorLike?
---@field rotation QuaternionLike?

---@class TargetOptions: FollowOptions, PartOptions
---@field parts PartOptions[]? in place of a radius or a size
---@field velocity VectorLike?
---@field path Path?
---@field solid boolean? false
---@field layers integer? 1
---@field data any

---@class ArenaPart
---@field position Vector3
---@field rotation Quaternion
---@field radius number unless it is a sharp box
---@field size Vector3 unless it is a sphere

---@class ArenaTarget: ArenaPart
---@field id integer
---@field parts ArenaPart[]?
---@field path Path?
---@field offset Vector3 from its path
---@field solid true?
---@field layers integer
---@field data any

---@class RaycastHit
---@field position Vector3 the ball's centre
---@field normal Vector3
---@field distance number
---@field wall string?
---@field target integer?
---@field targetData any
---@field part integer?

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
---@param options { min: VectorLike?, max: VectorLike?, onArrive: fun(event: ArenaEvent)? }?
---@return Arena
function Arena.New(options) end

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
---@param path Path
---@param options FollowOptions?
---@return boolean found
function Arena:Follow(id, path, options) end

---@param id integer
---@param rate number 0 freezes it
---@return boolean found
function Arena:SetRate(id, rate) end

---@param id integer
---@param layers integer
---@return boolean found
function Arena:SetLayers(id, layers) end

---@param id integer of a target
---@param out QuaternionLike? is filled and returned in place of a new rotation
---@return Quaternion?
function Arena:Rotation(id, out) end

---@param target integer
---@param point VectorLike
---@param time number? now
---@return number? distance to the surface; negative inside
function Arena:Distance(target, point, time) end

--- The target glides there during the next step.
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

---@param from VectorLike
---@param to VectorLike
---@param radius number?
---@param mask integer?
---@return RaycastHit?
function Arena:Raycast(from, to, radius, mask) end

---@param center VectorLike
---@param radius number
---@return integer[] bullets in firing order
function Arena:OverlapBullets(center, radius) end

---@param options KindOptions
---@return Kind
function Arena:Define(options) end

---@param kind Kind
---@param position VectorLike
---@param velocity VectorLike
---@param data any
---@param time number? when the shot really left, up to 10 seconds ago
---@return integer id
function Arena:Fire(kind, position, velocity, data, time) end

--- Flies every bullet, and calls the handlers.
---@param dt number seconds, from 0 to 60
function Arena:Step(dt) end

---@param time number up to 60 seconds ahead
function Arena:StepTo(time) end

---@param id integer of a bullet or a target
---@param out VectorLike? is filled and returned in place of a new vector
---@return Vector3?
function Arena:Position(id, out) end

---@param id integer of a bullet or a target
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
---@param kind Kind
---@return boolean found
function Arena:SetKind(id, kind) end

---@param id integer
---@param seconds number? nil stops the timer
---@return boolean found
function Arena:SetTimer(id, seconds) end

---@param id integer of a bullet or a target
---@param position VectorLike
---@return boolean found
function Arena:SetPosition(id, position) end

---@param id integer of a bullet or a target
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

---@param encode (fun(data: any): string)? for data that is no boolean, number or string
---@return string saved
function Arena:Save(encode) end

--- Replaces the arena's state. It must have defined the same kinds.
---@param saved string
---@param decode (fun(text: string): any)?
function Arena:Load(saved, decode) end
