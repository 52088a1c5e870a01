-- What load_fuzzer.c does with each save. A refusal must name its cause and change nothing, and
-- whatever loads must bear every sort of call. With assertions, Checksum validates the whole arena.
local room = require "spec.saves.v1.room"
local ricochet = require "ricochet"
local V, Q = ricochet.Vector3, ricochet.Quaternion

local CAUSES = { "damaged", "other kinds" }
local ROUTE = ricochet.Path.Line({ V.zero, V.one }, 1)
local FLIGHT_KINDS = { "shot", "grenade", "spiral" }

-- A save may hold an hour of waiting steps, which is slow but no hang. This is what is stepped.
local LONGEST_BACKLOG = 2

local events
local function handler(event)
  events = events + 1
  assert((event.position + (event.velocity or V.zero)).sqrMagnitude < math.huge, "an event is not finite")
  if events > 200 then event.arena:Remove(event.bullet or 0) end
  return events % 3 > 0
end

local function requireCause(why)
  for _, cause in ipairs(CAUSES) do
    if why:find(cause, 1, true) then return end
  end
  error(why)
end

local function requireCopiesAgree(arena)
  local checksum, copy = arena:Checksum(), arena:Clone()
  assert(copy:Checksum() == checksum, "a clone differs")
  copy:Load(arena:Save(room.encode), room.decode)
  assert(copy:Checksum() == checksum, "a loaded arena differs")
end

-- StepTo's refusal is the only place where a script can read the goal.
local function backlog(arena)
  local _, why = pcall(arena.StepTo, arena, -1)
  return tonumber(why:match " to ([%d.e+]+)") - 60 - arena:Time()
end

local function query(arena, kinds)
  local from, to = V(-7, 1, -5), V(7, 4, 5)
  arena:Raycast(from, to, 0.25)
  arena:Cast(to, from)
  arena:OverlapSphere(V.zero, 6)
  arena:OverlapBullets(V.zero, 6)
  arena:Predict(kinds.grenade, from, to, 0.25)
  arena:Walls()
  arena:Pack()
  for _, target in ipairs(arena:Targets()) do
    arena:Distance(target.id, from, 1)
  end
end

-- An id that is gone only gives false.
local function change(arena, kinds)
  local targets = arena:Targets()
  local function target(i) return targets[i] and targets[i].id or 0 end
  local count = 0
  for id, x, y, z in arena:Bullets() do
    assert(math.abs(x + y + z) < math.huge, "a bullet is not finite")
    count = count + 1
    if count % 4 == 1 then arena:Lock(id, target(#targets)) end
    if count % 4 == 2 then arena:SetKind(id, kinds[FLIGHT_KINDS[count % 3 + 1]]) end
    if count % 4 == 3 then arena:SetVelocity(id, V.zero) end
  end
  arena:Fire(kinds.drill, V.one, V(9, 1, 4), nil, arena:Time() - 0.25)
  arena:MoveTarget(target(1), V.one, Q.identity)
  arena:SetRate(target(2), 0)
  arena:Follow(target(3), ROUTE)
  arena:RemoveTarget(target(4))
  arena:RemoveWall "Floor"
end

local function try(saved)
  events = 0
  local arena, kinds = room.new(#saved % 2 == 0 and handler or nil)
  arena:Fire(kinds.shot, V.zero, V.one)
  local before = arena:Checksum()
  local loaded, why = pcall(arena.Load, arena, saved, room.decode)
  if not loaded then
    assert(arena:Checksum() == before, "a refusal changed the arena")
    return requireCause(why)
  end
  requireCopiesAgree(arena)
  query(arena, kinds)
  if backlog(arena) > LONGEST_BACKLOG then return end
  arena:Step(0.25)
  change(arena, kinds)
  arena:Step(0.25)
  requireCopiesAgree(arena)
end

return function(saved)
  local ok, why = xpcall(try, debug.traceback, saved)
  assert(ok, why)
end
