--- Times each call beside plain Lua tables, in turns within one process. Arguments, in any order:
---   a Lua file that returns another library's { Vector3, Vector2, Quaternion, Mathf }, to time too
---   "incremental" or "generational", the collector's mode
---   "heap", to keep a million tables alive meanwhile
local clock, groups, scriptedBounce = require "bench.clock", require "bench.calls", require "bench.scripted_bounce"
local libraries, ballast = { require "ricochet", (require "bench.tables") }, {}
local CALLS, ROUNDS = 50000, 7

for _, word in ipairs(arg) do
  if word == "incremental" or word == "generational" then
    collectgarbage(word)
  elseif word == "heap" then
    CALLS, ROUNDS = 3000000, 1 -- enough garbage for the collector to go through the heap
    for i = 1, 1000000 do
      ballast[i] = { i }
    end
  else
    libraries[#libraries + 1] = dofile(word)
  end
end

local LOOP = [[
local C, V, Q, reflect, calls = ...
local a, b, unit, p, q = V(1.5, 2.5, 3.5), V(0.3, -0.4, 0.5), V(-1, 0, 0), Q.Euler(5, 50, 0), Q.Euler(10, 20, 30)
local heading, step, result = V(0.6, 0, 0.8), 1 / calls, nil
local bullet = { bulletObjLength = 1, o_Transform = { position = V(0, 0, 0) } }
local walls = { [0] = { transform = { name = "RightWall" } }, { transform = { name = "ForwardWall" } } }
for i = 1, calls do local t = i * step result = %s end
return result]]

--- The best nanoseconds a call for each library, or infinity where it lacks the call.
---@param class string
---@param call string
---@return number[]
local function race(class, call)
  local best, runs = {}, {}
  for i, lib in ipairs(libraries) do
    local loop, V = assert(load(LOOP:format(call))), class == "Vector2" and lib.Vector2 or lib.Vector3
    local reflect = lib.ReflectBullet or scriptedBounce(lib)
    local function run(calls) return loop(lib[class], V, lib.Quaternion, reflect, calls) end
    local works, result = pcall(run, 2)
    best[i], runs[i] = math.huge, works and (result ~= nil or call:find "^nil" or call:find ":") and run
    if call == "p * q" and not (works and result and result.w) or call == "p == q" and i == 2 then runs[i] = false end
  end
  assert(runs[1], call)
  for _ = 1, ROUNDS do
    for i, run in ipairs(runs) do
      best[i] = run and math.min(best[i], clock.seconds(run, CALLS) / CALLS * 1e9) or best[i]
    end
  end
  return best
end

for _, group in ipairs(groups) do
  print(
    ("\n%-44s %8s %16s %16s"):format(group.name .. ", ns a call", "ricochet", "tables", libraries[3] and "peer" or "")
  )
  local logs, counts = {}, {}
  for _, call in ipairs(group.calls) do
    local times = race(group.class, call)
    local row = ("%-44s %8.1f"):format(call:gsub("^nil ", ""):sub(1, 44), times[1])
    for i = 2, #times do
      local ratio = times[i] / times[1]
      row = row .. (ratio < math.huge and (" %8.1f %6.2fx"):format(times[i], ratio) or (" "):rep(17))
      if ratio < math.huge then
        logs[i], counts[i] = (logs[i] or 0) + math.log(ratio), (counts[i] or 0) + 1
      end
    end
    print(row)
  end
  local row = ("%-53s"):format("geometric mean of " .. group.name)
  for i = 2, #libraries do
    row = row .. (logs[i] and (" %15.2fx"):format(math.exp(logs[i] / counts[i])) or (" "):rep(17))
  end
  print(row)
end
print(("\n%s, with %d tables of ballast"):format(jit and jit.version or _VERSION, #ballast))
