--- Timing that the benchmarks share.
local clock = {}

--- The seconds that one call takes, from a collected heap.
---@param body function
---@return number
function clock.seconds(body, ...)
  collectgarbage()
  local start = os.clock()
  body(...)
  return os.clock() - start
end

--- The nanoseconds that a frame takes, at best, over five runs of about 50 ms each.
---@param frame fun(number: integer)
---@return number
function clock.perFrame(frame)
  local number, best = 0, math.huge
  local function run(frames)
    for _ = 1, frames do
      number = number + 1
      frame(number)
    end
  end
  local frames = 2
  while clock.seconds(run, frames) < 0.03 do
    frames = frames * 2
  end
  for _ = 1, 5 do
    best = math.min(best, clock.seconds(run, frames))
  end
  return best / frames * 1e9
end

return clock
