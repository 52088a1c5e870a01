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

--- The nanoseconds that a frame takes, at best, over nine runs of about 50 ms each.
---@param frame fun(number: integer): any
---@param warmUp number? the frames that it takes to settle. No run is shorter than a third of them
---@return number
function clock.perFrame(frame, warmUp)
  local number, best = 0, math.huge
  local function run(frames)
    for _ = 1, frames do
      number = number + 1
      frame(number)
    end
  end
  run(warmUp or 1)
  local frames = math.ceil((warmUp or 6) / 3)
  while clock.seconds(run, frames) < 0.03 do
    frames = frames * 2
  end
  for _ = 1, 9 do
    best = math.min(best, clock.seconds(run, frames))
  end
  return best / frames * 1e9
end

--- The figure that another process prints.
---@param ... string|number the words of its command
---@return number
function clock.elsewhere(...)
  local command = table.concat({ ... }, " ")
  local pipe = assert(io.popen(command))
  local figure = assert(tonumber(pipe:read "*a"), command .. " gave no figure: `make setup-bench` installs LuaJIT")
  pipe:close()
  return figure
end

return clock
