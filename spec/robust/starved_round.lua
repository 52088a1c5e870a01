-- The round that out_of_memory.c plays. It repeats any call that runs out of memory, and demands
-- that the failure left the arena as it was.
local attempt, open, allocationsLeft = ...

local MOST_ALLOCATIONS_A_CALL = 250
local arena

local function encode(data) return data[1] end
local function decode(text) return { text } end

local function insist(...)
  local left = allocationsLeft()
  local before = arena and left >= 0 and left < MOST_ALLOCATIONS_A_CALL and arena:Save(encode)
  local ok, result = attempt(...)
  if not ok then
    assert(not arena or arena:Save(encode) == before, "a call that failed changed the arena")
    ok, result = attempt(...)
  end
  assert(ok, "the second try failed")
  return result
end

local ricochet = insist(open)
local V, Q, Path, Arena = ricochet.Vector3, ricochet.Quaternion, ricochet.Path, ricochet.Arena
local function call(method, ...) return insist(Arena[method], arena, ...) end

-- Handlers allocate nothing, since one that fails is rightly not called again.
local log, length = {}, 0
for i = 1, 4000 do
  log[i] = false
end
local function record(event)
  log[length + 1], log[length + 2], log[length + 3] = event.bullet or 0, event.data or 0, event.time
  log[length + 4] = event.wall or event.targetData or event.reason or "rest or timer"
  length = length + 4
  return event.targetData ~= 3
end

arena = insist(Arena.New, { min = V(-10, 0, -10), max = V(10, 0, 10), onArrive = record })
local kinds = {
  call("Define", { maxBounces = 2, pierce = 1, turnRate = 90, onBounce = record, onHit = record, onEnd = record }),
  call("Define", { gravity = V(0, 0, -30), bounciness = 0.2, lifetime = 2, onRest = record, onEnd = record }),
  call("Define", { lifetime = 2.5, pierce = 2 }),
  call("Define", { angularVelocity = V(0, 90, 0), drag = 1, radius = 0.2, timer = 0.3, onTimer = record }),
}

local bend = insist(Path.Bezier, { V(-9, 0, 0), V(0, 0, 9), V(9, 0, 0) }, 1)
local back = insist(Path.Through, { V(9, 0, 0), V(0, 0, -5), V(-9, 0, 0) }, 1)
local lap = insist(Path.Join, { bend, back, insist(Path.Line, { V(-9, 0, 0), V(-9, 0, 0) }, 0.5) })
local PARTS = { { radius = 0.4 }, { position = V.forward, size = V.one } }
for i = 1, 18 do
  call("AddObstacle", "Rock" .. i, V(i - 10, 0, 8 - i % 2 * 3), V.one / 2)
  local target = { position = V(i - 10, 0, i % 5 - 4), radius = 0.4, solid = i % 4 == 0, data = i }
  if i % 3 == 0 then target.position, target.path = nil, i % 2 == 0 and lap or bend end
  if i % 5 == 0 then target.radius, target.parts = nil, PARTS end
  call("AddTarget", target)
end

local function changeBullets(frame)
  local id
  for i = 1, 8 do
    local left = i == 2 and arena:Time() - 0.2 or nil
    id = call("Fire", kinds[(frame > 1 and i % 4 or 0) + 1], V.zero, V(i * 3 - frame, 0, frame - i * 2), i, left)
  end
  call("Fire", kinds[3], V.zero, V.right, { "a table" })
  call("Lock", id, frame)
  call("SetTimer", id - 1, 0.1)
  call("Remove", id - 2)
  call("SetKind", id - 3, kinds[4])
  call("SetVelocity", id - 4, V.zero)
  call("SetPosition", id - 9, V(frame - 6, 0, 2))
  return id
end

local function changeTargets(frame)
  call("MoveTarget", 4, V(frame - 6, 0, -3), Q.Euler(0, 10 * frame, 0))
  call("SetPosition", 7, V(0, 0, frame - 6))
  call("SetVelocity", 8, V(frame, 0, 1))
  call("Follow", 18 - frame, lap, { loop = true, nose = V.forward })
  call("SetRate", 6, frame % 3)
  call("SetLayers", 2, frame % 2)
  call("RemoveTarget", 19 - frame)
  call("RemoveWall", "Rock" .. frame)
  call("AddWall", "Wall" .. frame, V(9, 0, 9), V(-1, 0, -frame))
end

local answers = {}
local function query(frame, bullet)
  local far = V(9, 0, frame)
  for _, answer in ipairs {
    #call("OverlapSphere", V.zero, frame),
    #call("OverlapBullets", V.zero, frame),
    #call("Cast", V.zero, far),
    #call("Predict", kinds[frame % 4 + 1], V.zero, V.one * 9, 1),
    call("Raycast", V.zero, far * 9).distance,
    call("Distance", 1, far),
    tostring(call("Position", bullet)),
    tostring(call("Velocity", 8)),
    tostring(call("Rotation", 4)),
    tostring(insist(lap.Position, lap, frame / 4)),
  } do
    answers[#answers + 1] = answer
  end
  call "Pack"
end

for frame = 1, 8 do
  local bullet = changeBullets(frame)
  changeTargets(frame)
  -- A step that fails stands at an event, and the next one flies the rest of its time.
  if not attempt(arena.StepTo, arena, frame / 4) then call("StepTo", frame / 4) end
  call("Step", 0)
  if frame == 3 then arena = call "Clone" end
  if frame % 3 == 2 then
    local saved = call("Save", encode)
    call("RemoveTarget", 1)
    call("Load", saved, decode)
  end
  query(frame, bullet)
end

for id, _, _, _, _, _, _, data in call "Bullets" do
  answers[#answers + 1] = id .. ":" .. (tonumber(data) or data[1])
end
answers[#answers + 1] = #call "Walls" + #call "Targets"

local reflect = insist(ricochet.Reflector, { walls = { Top = { normal = V.back } } })
local bullet = { Dir = V.forward, bulletObjLength = 1, collideLastIden = 0, collideInNormal = 0, collideXOrZ = 0 }
bullet.o_Transform = { position = V.zero, rotation = 0 }
assert(insist(reflect, bullet, { transform = { name = "Top" } }))

assert(length > 150)
return table.concat({
  call "Checksum",
  tostring(bullet.o_Transform.position),
  table.concat(answers, " "),
  table.concat(log, " ", 1, length),
}, "\n")
