local support, scenes, userdata = require "spec.support", require "spec.arena.scenes", require "userdata"
local ricochet = require "ricochet"
local V, Path, Arena = ricochet.Vector3, ricochet.Path, ricochet.Arena

describe("a bullet that has no speed", function()
  it("falls at its least speed, if it has one", function()
    for _, least in ipairs { 1, 50 } do
      local arena = Arena.New()
      local id = arena:Fire(arena:Define { gravity = V(0, -10, 0), minSpeed = least }, V.zero, V.zero)
      arena:Step(2)
      support.near(arena:Velocity(id).y, -(least + 20), 0.05)
    end
  end)

  it("is hit each time that a loop jumps back onto it", function()
    for _, lap in ipairs { 0.7, 1, 3, 4, 8 } do
      for _, shape in ipairs { { radius = 1 }, { size = V.one * 2 } } do
        local arena, events, record = Arena.New(), scenes.recorder()
        local path = Path.Line({ V.zero, V(10, 0, 0) }, lap)
        arena:AddTarget { path = path, loop = true, radius = shape.radius, size = shape.size }
        arena:Fire(arena:Define { pierce = 99, onHit = record }, V(0.5, 0, 0), V.zero)
        arena:Step(4.5 * lap)
        assert.equal(5, #events)
        for i, event in ipairs(events) do
          support.near(event.time, (i - 1) * lap, 1e-9)
        end
      end
    end
  end)
end)

describe("a bullet at rest", function()
  local PUCK = { gravity = V(0, -10, 0), friction = 0.5 }

  it("sets off along its last heading when it takes a kind that drives it", function()
    local arena = scenes.ground()
    local id = arena:Fire(arena:Define(PUCK), V.zero, V(3, 0, -4))
    arena:Step(3)
    arena:SetKind(id, arena:Define { minSpeed = 50 })
    arena:Step(1)
    assert(V.Distance(arena:Position(id), V(0.6, 0, -0.8) * (2.5 + 50)) < 1e-3)
  end)

  it("is packed with its new kind at once", function()
    local arena = scenes.ground()
    local id = arena:Fire(arena:Define(PUCK), V.zero, V.right)
    arena:Step(3)
    arena:Pack()
    arena:SetKind(id, arena:Define(PUCK))
    assert.equal(2, userdata.peek(arena:Pack(), 6))
  end)

  it("is still pushed by a moving solid in a prediction", function()
    local arena = scenes.ground()
    arena:AddTarget { position = V(-5, 0, 0), velocity = V(2, 0, 0), size = V(1, 4, 4), solid = true }
    local kind = arena:Define { gravity = V(0, -10, 0), bounciness = 0, radius = 0.5 }
    local points = arena:Predict(kind, V.up, V.zero, 5)
    assert(V.Distance(points[#points], V(6, 0.5, 0)) < 0.01)
  end)
end)

it("a missile that turns by itself still reaches a still target", function()
  for x = -12, 12, 4 do
    for y = -10, 10, 4 do
      local arena = Arena.New()
      local kind = arena:Define { turnRate = 180, angularVelocity = V(0, 0, 120) }
      arena:Lock(arena:Fire(kind, V.zero, V(20, 0, 0)), arena:AddTarget { position = V(x, y, 0), radius = 0.5 })
      arena:Step(60)
      assert.equal(0, arena:Count())
    end
  end
end)

it("a ray ignores every part of a solid that it starts inside", function()
  local arena = Arena.New()
  local parts = { { radius = 1 }, { position = V(3, 0, 0), size = V.one } }
  arena:AddTarget { position = V.zero, solid = true, parts = parts }
  local thief = arena:AddTarget { position = V(9, 0, 0), radius = 1 }
  assert.equal(thief, arena:Raycast(V.zero, V(9, 0, 0)).target)
end)
