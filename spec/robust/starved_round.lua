-- The round that out_of_memory.c plays. It repeats any call that runs out of memory.
local attempt, open = ...

local function insist(...)
  local ok, result = attempt(...)
  if not ok then
    ok, result = attempt(...)
  end
  assert(ok, "the second try failed")
  return result
end

local ricochet = insist(open)
local V, Arena = ricochet.Vector3, ricochet.Arena
local arena = insist(Arena.New, { min = V(-10, 0, -10), max = V(10, 0, 10) })

-- Handlers allocate nothing, since one that fails is rightly not called again.
local log, length = {}, 0
for i = 1, 4000 do
  log[i] = false
end
local function record(event)
  log[length + 1], log[length + 2], log[length + 3] = event.bullet, event.data, event.time
  log[length + 4] = event.wall or event.targetData or event.reason or "rest"
  length = length + 4
  return event.targetData ~= 3
end

local kinds = {
  insist(
    arena.Define,
    arena,
    { maxBounces = 2, pierce = 1, turnRate = 90, onBounce = record, onHit = record, onEnd = record }
  ),
  insist(
    arena.Define,
    arena,
    { gravity = V(0, 0, -30), bounciness = 0.2, lifetime = 2, onRest = record, onEnd = record }
  ),
  insist(arena.Define, arena, { lifetime = 2.5, pierce = 2 }),
}
for i = 1, 20 do
  insist(arena.AddObstacle, arena, "Rock" .. i, V(i - 10, 0, 8 - i % 2 * 3), V.one / 2)
  insist(arena.AddTarget, arena, { position = V(i - 10, 0, i % 5 - 4), radius = 0.4, data = i })
end

local answers = {}
for frame = 1, 12 do
  local id
  for i = 1, 9 do
    id = insist(arena.Fire, arena, kinds[i % 3 + 1], V.zero, V(i * 3 - frame, 0, frame - i * 2), i)
  end
  insist(arena.Lock, arena, id, frame)
  insist(arena.Remove, arena, id - 2)
  insist(arena.SetPosition, arena, id - 9, V(frame - 6, 0, 2))
  insist(arena.RemoveWall, arena, "Rock" .. frame)
  local before = arena:Time()
  if not attempt(arena.Step, arena, 0.25) and arena:Time() == before then insist(arena.Step, arena, 0.25) end
  insist(arena.Step, arena, 0)
  if frame % 5 == 0 then arena = insist(arena.Clone, arena) end
  answers[frame] = #insist(arena.OverlapSphere, arena, V.zero, frame)
    + #insist(arena.Cast, arena, V.zero, V(9, 0, frame))
    + #insist(arena.Predict, arena, kinds[1], V.zero, V.one * 9, 3)
  insist(arena.Pack, arena)
end

for id, _, _, _, _, _, _, data in insist(arena.Bullets, arena) do
  answers[#answers + 1] = id .. ":" .. data
end
answers[#answers + 1] = #insist(arena.Walls, arena) + #insist(arena.Targets, arena)

local reflect = insist(ricochet.Reflector, { walls = { Top = { normal = V.back } } })
local bullet = { Dir = V.forward, bulletObjLength = 1, collideLastIden = 0, collideInNormal = 0, collideXOrZ = 0 }
bullet.o_Transform = { position = V.zero, rotation = 0 }
assert(insist(reflect, bullet, { transform = { name = "Top" } }))

assert(length > 400)
return table.concat({
  insist(arena.Checksum, arena),
  tostring(bullet.o_Transform.position),
  table.concat(answers, " "),
  table.concat(log, " ", 1, length),
}, "\n")
