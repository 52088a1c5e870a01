--- The rules of a fishing room with four seats. They know nothing of skynet, so a client runs them too.
--- The whole round is in the arena: a fish's data is its number, and a bullet's is its seat.
local ricochet = require "ricochet"
local Vector3 = ricochet.Vector3

local FISH, ROUTES, SHOT_SPEED, MOST_LAG = 100, 20, 20, 1
local CANNONS = { Vector3(-8, 0, -8.5), Vector3(8, 0, -8.5), Vector3(8, 0, 8.5), Vector3(-8, 0, 8.5) }

local routes = {}
for i = 1, ROUTES do
  local side, points = i % 2 * 2 - 1, {}
  for j, x in ipairs { -19, -6, 6, 19 } do
    points[j] = Vector3(x * side, 0, i * (2 * j + 3) % 13 - 6)
  end
  routes[i] = ricochet.Path.Bezier(points, 12 + i)
end

--- A refused hit costs nothing, and its bullet flies on.
---@alias Verdict "caught"|"escaped"|"refused"

---@class Shot
---@field seat integer
---@field heading number degrees clockwise from +Z
---@field time number when it left the cannon

--- All that a copy of the room needs to follow one tick.
---@class Frame
---@field time number
---@field shots Shot[]
---@field verdicts Verdict[] one for each hit, in order

---@class Room
---@field arena Arena
---@field bullet Kind
---@field waiting Shot[]
---@field judge fun(seat: integer, worth: integer): Verdict answers the hits of the tick under way
local Room = { SEATS = #CANNONS }
Room.__index = Room

---@param fish integer
---@return integer coins
local function worthOf(fish) return 2 + fish % 7 end

---@param arena Arena
---@param fish integer
---@param share number how much of its route it has already swum
local function addFish(arena, fish, share)
  local route = routes[fish % ROUTES + 1]
  arena:AddTarget {
    path = route,
    position = Vector3(0, 0, fish % 3 - 1),
    start = arena:Time() - share * route.duration,
    radius = 0.2 + worthOf(fish) / 20,
    data = fish,
  }
end

---@param event ArenaEvent
local function replaceFish(event)
  event.arena:RemoveTarget(event.target)
  addFish(event.arena, event.targetData + FISH + 1, 0)
end

---@param saved string? a save of another room's arena, to go on from
---@return Room
function Room.New(saved)
  local arena = ricochet.Arena.New { min = Vector3(-16, 0, -9), max = Vector3(16, 0, 9), onArrive = replaceFish }
  local room = setmetatable({ arena = arena, waiting = {} }, Room)
  room.bullet = arena:Define {
    radius = 0.15,
    lifetime = 10,
    onHit = function(hit)
      local verdict = room.judge(hit.data, worthOf(hit.targetData))
      if verdict == "caught" then replaceFish(hit) end
      return verdict ~= "refused"
    end,
  }
  if saved then
    arena:Load(saved)
  else
    for fish = 1, FISH do
      addFish(arena, fish, (fish - 1) / FISH)
    end
  end
  return room
end

---@param value any
---@return boolean
local function isFinite(value) return type(value) == "number" and math.abs(value) < math.huge end

--- Takes a player's shot. It waits for the next tick, so that every copy of the room fires it at one time.
---@param seat integer
---@param heading number
---@param time number
---@return boolean accepted
function Room:Shoot(seat, heading, time)
  if not (CANNONS[seat] and isFinite(heading) and isFinite(time)) then return false end
  self.waiting[#self.waiting + 1] = { seat = seat, heading = heading, time = time }
  return true
end

---@param room Room
---@param frame Frame
local function play(room, frame)
  local arena = room.arena
  arena:StepTo(frame.time)
  for _, shot in ipairs(frame.shots) do
    local velocity = ricochet.Quaternion.Euler(0, shot.heading, 0) * Vector3(0, 0, SHOT_SPEED)
    -- A player's clock is believed only so far.
    local left = ricochet.Mathf.Clamp(shot.time, math.max(frame.time - MOST_LAG, 0), frame.time)
    arena:Fire(room.bullet, CANNONS[shot.seat], velocity, shot.seat, left)
  end
  arena:Step(0) -- the late shots catch up
end

--- Plays the server's room on to `time`.
---@param time number
---@param judge fun(seat: integer, worth: integer): Verdict may yield, except under Lua 5.1 and LuaJIT
---@return Frame
function Room:Tick(time, judge)
  local frame = { time = time, shots = self.waiting, verdicts = {} }
  self.waiting = {}
  function self.judge(seat, worth)
    local verdict = judge(seat, worth)
    table.insert(frame.verdicts, verdict)
    return verdict
  end
  play(self, frame)
  return frame
end

--- Plays a copy of the room through a tick of the server's.
---@param frame Frame
function Room:Follow(frame)
  local hits = 0
  function self.judge()
    hits = hits + 1
    return frame.verdicts[hits]
  end
  play(self, frame)
end

return Room
