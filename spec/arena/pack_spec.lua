local support, userdata = require "spec.support", require "userdata"
local ricochet = require "ricochet"
local V, Arena = ricochet.Vector3, ricochet.Arena

local function packedRows(arena)
  local rows, pointer, count = {}, arena:Pack()
  for row = 1, count do
    rows[row] = {}
    for field = 1, 8 do
      rows[row][field] = userdata.peek(pointer, 8 * (row - 1) + field - 1)
    end
  end
  return rows
end

describe("Pack", function()
  it("gives each bullet's position, velocity, kind number and age, in firing order", function()
    local arena = Arena.New()
    local straight, falling = arena:Define {}, arena:Define { gravity = V(2, -4, 8) }
    assert.same({}, packedRows(arena))
    arena:Fire(falling, V(1, 2, 3), V(4, 5, 6))
    arena:Remove(arena:Fire(straight, V.one, V.one))
    arena:Step(1)
    arena:Fire(straight, V(-1, -2, -3), V(10, 20, 30))
    arena:Step(0.5)
    assert.same({ { 9.25, 5, 21, 7, -1, 18, 2, 1.5 }, { 4, 8, 12, 10, 20, 30, 1, 0.5 } }, packedRows(arena))
  end)

  it("counts a late shot's age from when it left, however late the clock", function()
    local arena = Arena.New()
    for _ = 1, 1e4 do
      arena:Step(60)
    end
    arena:Fire(arena:Define {}, V.zero, V(128, 0, 0), nil, arena:Time() - 1 / 128)
    arena:Step(0)
    assert.same({ { 1, 0, 0, 128, 0, 0, 1, 1 / 128 } }, packedRows(arena))
  end)

  it("agrees with Bullets for any number and mix of flights, with gaps among them", function()
    for _, count in ipairs { 1, 2, 3, 4, 5, 7, 8, 9, 17, 300 } do
      local random, arena, kinds = support.random(count), Arena.New { min = V.one * -5, max = V.one * 5 }, {}
      for i, options in ipairs {
        {},
        { gravity = V(0, -30, 0), bounciness = 0, friction = 0.2 },
        { angularVelocity = V(40, 90, 0) },
        { drag = 1, acceleration = -3 },
        { lifetime = 0.4 },
      } do
        kinds[i] = arena:Define(options)
      end
      for _ = 1, 3 do
        for _ = 1, count do
          arena:Fire(random.pick(kinds), random.vector(4), random.vector(9), arena:Time())
        end
        arena:Step(0.3)
        local rows, row = packedRows(arena), 0
        for id, x, y, z, vx, vy, vz, fired in arena:Bullets() do
          row = row + 1
          for field, want in ipairs { x, y, z, vx, vy, vz, arena:Kind(id).number, arena:Time() - fired } do
            support.near(rows[row][field], want, 1e-5)
          end
        end
        assert.equal(row, #rows)
      end
    end
  end)

  it("shows a late shot where it has got to, among curves and a few gaps", function()
    local arena = Arena.New()
    local falling, ids = arena:Define { gravity = V(0, -8, 0) }, {}
    for i = 1, 100 do
      ids[i] = arena:Fire(falling, V(i, 0, 0), V.zero)
    end
    arena:Step(1)
    packedRows(arena)
    arena:Remove(ids[2])
    arena:Remove(ids[100])
    arena:Fire(falling, V(0, 0, 7), V.forward, nil, 0.5)
    for _ = 1, 2 do -- the buffer is filled from each end in turn
      local rows = packedRows(arena)
      assert.same({ 99, { 3, -4, 0, 0, -8, 0, 1, 1 }, { 0, 0, 7, 0, 0, 1, 1, 0 } }, { #rows, rows[2], rows[99] })
    end
    arena:Step(0)
    assert.same({ 0, -1, 7.5, 0, -4, 1, 1, 0.5 }, packedRows(arena)[99])
  end)

  it("gives a late curving shot an age of exactly 0 until it is stepped", function()
    local arena = Arena.New()
    local falling = arena:Define { gravity = V.down }
    arena:StepTo(0.9)
    for i = 1, 100 do
      arena:Fire(falling, V.zero, V.right, nil, i / 120)
    end
    for _, row in ipairs(packedRows(arena)) do
      assert.same({ 0, 0, 0, 1, 0, 0, 1, 0 }, row)
    end
  end)

  it("sees the instant of the event in a handler", function()
    local arena, rows = Arena.New(), nil
    arena:Fire(arena:Define { timer = 0.25, onTimer = function() rows = packedRows(arena) end }, V.zero, V(4, 8, 12))
    arena:Step(1)
    assert.same({ { 1, 2, 3, 4, 8, 12, 1, 0.25 } }, rows)
  end)

  it("keeps up with every change that a script or a handler makes between two calls", function()
    for seed = 1, 12 do
      require "spec.arena.rounds"(seed):play(3, function(round, time)
        for _, goal in ipairs { round.arena:Time(), time - 0.1, time } do
          local rows, row = packedRows(round.arena), 0
          for _, x, y, z, vx, vy, vz in round.arena:Bullets() do
            row = row + 1
            local packed = rows[row]
            assert(V.Distance(V(x, y, z), V(packed[1], packed[2], packed[3])) < 1e-4, seed)
            assert(V.Distance(V(vx, vy, vz), V(packed[4], packed[5], packed[6])) < 0.1, seed)
          end
          assert.equal(row, #rows)
          round.arena:StepTo(goal)
        end
      end)
    end
  end)
end)
