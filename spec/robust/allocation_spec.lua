local support, newRound = require "spec.support", require "spec.arena.rounds"
local ricochet = require "ricochet"
local V, Q = ricochet.Vector3, ricochet.Quaternion

describe("a step without handlers", function()
  -- The script between the steps keeps the room at one size, and may allocate.
  local function bytesOfSteps(round, steps)
    local arena, bytes = round.arena, 0
    for step = 1, steps do
      while arena:Count() < 60 do
        round:fire()
      end
      arena:Lock(round:recent(round.bullets, 30), round:recent(round.targets, 15))
      arena:MoveTarget(round.targets[1], V(step % 9, 0, 0), Q.Euler(0, step, 0))
      collectgarbage "stop"
      local before = collectgarbage "count"
      arena:Step(1 / 8)
      bytes = bytes + (collectgarbage "count" - before) * 1024
      collectgarbage "restart"
    end
    return bytes
  end

  it("allocates nothing once the arena is warm, whatever is in it", function()
    if jit then jit.off() end -- compiling allocates
    for seed = 1, 6 do
      local round = newRound(seed, { hearing = 0, targets = 10 * seed })
      bytesOfSteps(round, 80)
      assert.equal(0, bytesOfSteps(round, 40), "seed " .. seed)
    end
  end)
end)

it("the module takes memory only from Lua", function()
  local imports = support.run("nm -D --undefined-only " .. support.build .. "/ricochet.so")
  assert.truthy(imports:find "lua_newuserdata")
  for name in imports:gmatch "(%S+)\n" do
    assert(not (name:find "alloc" or name:find "qsort" or name:find "memalign" or name:find "mmap"), name)
  end
end)
