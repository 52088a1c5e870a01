--- Times Arena beside hand-written loops, then on other scenes at two sizes.
--- An argument picks the scenes whose names contain it.
local clock, build = require "bench.clock", require "bench.scenes"
local V = require("ricochet").Vector3
local filter = arg[1] or ""

---@param interpreter string
---@param scene Scene
---@return number
local function loopTime(interpreter, scene)
  return clock.elsewhere(interpreter, "bench/loop.lua", scene.bullets, scene.fish or 0, scene.pack and "pack" or "")
end

---@type Scene[]
local RACES = {
  { bullets = 1000 },
  { bullets = 100000 },
  { bullets = 1000000 },
  { bullets = 30, fish = 50 },
  { bullets = 1000, fish = 200 },
  { bullets = 10000, fish = 200 },
  { bullets = 100000, fish = 200 },
  { bullets = 1000000, fish = 200 },
  { bullets = 1000, pack = true },
  { bullets = 100000, pack = true },
  { bullets = 1000000, pack = true },
}

print(("%-36s %8s %16s %16s"):format("ns a bullet a frame", "Arena", "LuaJIT FFI", "Lua 5.4"))
for _, scene in ipairs(RACES) do
  local name = ("%d bullets, %d fish%s"):format(scene.bullets, scene.fish or 0, scene.pack and ", Pack" or "")
  if name:find(filter) then
    local ours, compiled, plain = clock.perFrame(build(scene)), loopTime("luajit", scene), loopTime("lua5.4", scene)
    local n = scene.bullets
    print(
      ("%-36s %8.2f %8.2f %6.2fx %8.1f %6.1fx"):format(
        name,
        ours / n,
        compiled / n,
        compiled / ours,
        plain / n,
        plain / ours
      )
    )
  end
end

local function ignore() end

---@type Scene[]
local OTHERS = {
  { name = "3D", bullets = 10000, fish = 200, height = 30 },
  { name = "gravity", bullets = 10000, fish = 200, height = 30, kind = { gravity = V(0, -30, 0) } },
  { name = "box targets", bullets = 10000, fish = 200, boxes = true },
  { name = "every bullet homing", bullets = 10000, fish = 200, homing = true, kind = { turnRate = 180 } },
  { name = "handlers", bullets = 10000, fish = 200, kind = { onBounce = ignore, onHit = ignore, onEnd = ignore } },
  { name = "a tenth replaced each frame", bullets = 10000, fish = 200, churn = 0.1 },
  { name = "one huge target", bullets = 10000, fish = 200, whale = true },
  { name = "clustered targets", bullets = 10000, fish = 200, cluster = 0.1 },
  { name = "no walls", bullets = 10000, fish = 200, open = true },
  { name = "1,000 obstacles", bullets = 10000, obstacles = 1000 },
  { name = "1,000 obstacles, gravity", bullets = 10000, obstacles = 1000, kind = { gravity = V(0, 0, -30) } },
  { name = "10,000 targets", bullets = 10000, fish = 10000, scale = 7 },
  { name = "100,000 targets", bullets = 10000, fish = 100000, scale = 22 },
  { name = "ten bullets", bullets = 10 },
  { name = "ten bullets after a million", bullets = 10, once = 1000000 },
}

print(("\n%-36s %8s %12s %20s"):format("microseconds a frame", "bullets", "Arena", "10 times the bullets"))
for _, scene in ipairs(OTHERS) do
  if scene.name:find(filter) then
    local bullets, small = scene.bullets, clock.perFrame(build(scene))
    scene.bullets = 10 * bullets
    print(("%-36s %8d %12.2f %19.1fx"):format(scene.name, bullets, small / 1000, clock.perFrame(build(scene)) / small))
  end
end
