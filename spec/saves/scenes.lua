-- What each save of version 1 holds. A scene returns its save.
local room = require "spec.saves.v1.room"
local ricochet = require "ricochet"
local V, Q, Path = ricochet.Vector3, ricochet.Quaternion, ricochet.Path
local scenes = {}

local function pond(handler) return room.new(handler, V(-10, 1, -6), V(10, 1, 6)) end
local function hall(handler) return room.new(handler, V(-8, 0, -8), V(8, 9, 8)) end

local FISH = { { radius = 0.5, size = V(0, 0, 2) }, { position = V(0, 0, -1.5), size = V(1, 1, 0.25) } }
FISH[2].rotation = Q.Euler(0, 30, 0)

function scenes.empty() return room.new():Save() end

function scenes.swimming()
  local arena, kinds = pond()
  local rock = V(6, 0, 3)
  local swoop = Path.Bezier({ V(-9, 0, 0), V(-4, 0, 9), V(0, 0, -9), V(3, 0, 5), rock }, 3)
  local errand = Path.Join { swoop, Path.Bezier({ rock, rock }, 0.5), Path.Line({ rock, V(0, 0, 4), V.zero }, 1) }
  local lap = Path.Through({ V(4, 0, 0), V(0, 0, 3), V(-4, 0, 0), V(0, 0, -3), V(4, 0, 0) }, 2)
  arena:AddTarget { path = errand, parts = FISH, nose = V.forward, data = "shark" }
  arena:AddTarget { path = lap, loop = true, radius = 0.6, start = -0.7 }
  arena:AddTarget { path = lap, loop = true, size = V(1, 1, 2), position = V(1, 0, 1), rate = 0.5, nose = V.right }
  arena:AddTarget { path = swoop, rate = 4, radius = 0.4, layers = 2 }
  arena:AddTarget { position = V(-8, 0, -4), velocity = V(3, 0, 1), start = 2, radius = 1 }
  local frozen = arena:AddTarget { path = swoop, radius = 0.5 }
  arena:StepTo(0.5)
  arena:SetRate(frozen, 0)
  for i = 1, 4 do
    arena:Fire(i % 2 == 0 and kinds.shot or kinds.drill, V(3 * i - 8, 0, -5), V(5 - 2 * i, 0, 6))
  end
  arena:StepTo(1.25)
  return arena:Save()
end

function scenes.solids()
  local arena, kinds = hall()
  arena:AddWall("Ramp", V(5, 0, 0), V(-1, 2, 0))
  arena:AddObstacle("Crate", V(-4, 1, 0), V(2, 2, 2))
  arena:AddObstacle("Lid", V(-2, 1, 0), V(2, 2, 2))
  arena:AddObstacle("Beam", V(0, 5, 4), V(6, 0.5, 1), Q.Euler(10, 20, 30))
  arena:RemoveWall "Ceiling"
  arena:AddTarget { position = V(2, 2, -3), radius = 1, solid = true, data = "peg" }
  arena:AddTarget { position = V(0, 0.5, 5), size = V(3, 1, 3), velocity = V(0.5, 0, 0), solid = true }
  local swing = Path.Through({ V(-3, 3, -5), V(0, 4, -2), V(3, 3, -5) }, 5)
  arena:AddTarget { path = swing, parts = FISH, nose = V.forward, solid = true }
  arena:Fire(kinds.grenade, V(-4, 2.5, 0), V.zero)
  arena:Fire(kinds.grenade, V(0, 1.5, 5), V.zero)
  arena:Fire(kinds.puck, V(-6, 0, -6), V(4, 0, 1))
  arena:Fire(kinds.drill, V(-6, 2, -3), V(9, 0.5, 0))
  arena:Fire(kinds.shot, V(0, 1, 4), V(1, 6, 0))
  arena:StepTo(1.5)
  return arena:Save()
end

function scenes.flight()
  local arena, kinds = hall()
  local whale = arena:AddTarget { position = V(0, 4, 0), velocity = V(0.5, 0, 0), radius = 2.5 }
  local buoy = arena:AddTarget { position = V(-6, 7, 6), radius = 0.5 }
  arena:Fire(kinds.mine, V(6, 1, 6), V(-2, 1, 0))
  arena:Fire(kinds.spiral, V(5, 5, -5), V(0, 0, 2))
  arena:Fire(kinds.feather, V(-5, 8, -5), V(3, 0, 0))
  arena:Fire(kinds.drill, V(-4, 4, 0), V(3, 0, 0))
  arena:SetTimer(arena:Fire(kinds.grenade, V(6, 3, 0), V(0, 8, 2)), 1.5)
  arena:Lock(arena:Fire(kinds.shot, V(7, 1, -7), V(0, 5, 0)), buoy)
  arena:Lock(arena:Fire(kinds.drill, V(-7, 1, -7), V(0, 0, 3)), whale)
  arena:StepTo(1)
  return arena:Save()
end

-- Every sort of change that no step has seen yet.
function scenes.changes()
  local arena, kinds = hall()
  local targets, bullets = {}, {}
  for i = 1, 5 do
    targets[i] = arena:AddTarget { position = V(3 * i - 9, 4, 3), size = V.one, radius = 0.25 }
    bullets[i] = arena:Fire(kinds.drill, V(3 * i - 9, 4, -3), V(0, 0, 2))
  end
  arena:AddObstacle("Shelf", V(0, 1, -6), V(2, 2, 2))
  arena:Fire(kinds.grenade, V(0, 2.2, -6), V.zero)
  arena:Lock(bullets[1], targets[2])
  arena:MoveTarget(targets[1], V(-6, 5, 3))
  arena:StepTo(0.5)
  arena:MoveTarget(targets[1], V(-6, 5, 2))
  arena:StepTo(1)
  arena:RemoveWall "Shelf"
  arena:MoveTarget(targets[1], V(-5, 4, 0), Q.Euler(0, 45, 0))
  arena:SetPosition(targets[2], V(-3, 4, -1))
  arena:SetLayers(targets[3], 4)
  arena:RemoveTarget(targets[4])
  arena:Lock(bullets[1], nil)
  arena:Lock(bullets[2], targets[5])
  arena:SetPosition(bullets[3], V(6, 4, 3))
  arena:SetKind(bullets[4], kinds.spiral)
  arena:Remove(bullets[5])
  arena:Fire(kinds.shot, V(6, 4, -7), V(0, 0, 20), nil, 0.25)
  return arena:Save()
end

function scenes.values()
  local arena, kinds = pond()
  local shared = { owner = "Ann" }
  local values = { true, false, 0, -7, 9007199254740991, 0.1, -math.huge, "", "a\0\255", shared, shared, "LeftWall" }
  for i, data in ipairs(values) do
    arena:Fire(kinds.shot, V.zero, V(i, 0, 1), data)
  end
  return arena:Save(room.encode)
end

-- The handler has removed the target, and has yet to say whether the hit stands.
function scenes.in_a_hit()
  local saved
  local arena, kinds = pond(function(event)
    if saved or not event.target then return end
    event.arena:RemoveTarget(event.target)
    event.arena:Step(0.25)
    saved = event.arena:Save()
  end)
  arena:AddTarget { position = V(4, 0, 0), parts = FISH, data = "carp" }
  arena:Fire(kinds.shot, V.zero, V(10, 0, 0), "Ann")
  arena:Fire(kinds.drill, V.zero, V(-9, 0, 4))
  arena:Step(1)
  return saved
end

function scenes.in_a_glide()
  local saved
  local arena, kinds = pond(function(event) saved = saved or event.arena:Save() end)
  local paddle = arena:AddTarget { position = V(4, 0, 0), size = V(1, 1, 4), solid = true }
  arena:Fire(kinds.drill, V.zero, V(4, 0, 0.5))
  arena:Step(0.25)
  arena:MoveTarget(paddle, V(3, 0, 1), Q.Euler(0, 25, 0))
  arena:Step(1)
  return saved
end

return scenes
