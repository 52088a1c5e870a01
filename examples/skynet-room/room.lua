--- The room service. It ticks the rules, asks the wallet about each hit, and sends spectators the frames.
local skynet = require "skynet"
local cluster = require "skynet.cluster"
local Room = require "rules"

local TICK = 10 -- hundredths of a second

--- Whom a room talks to. This goes with it when it moves.
---@class Parties
---@field node string where the wallet and the spectators run
---@field wallet integer
---@field players table<integer, string> by seat
---@field spectators integer[]

---@type Room, Parties, number
local room, parties, opened
---@type { node: string, address: integer }?
local successor
local ticks = 0

-- A tick waits for the wallet part way through, so messages queue until it is over.
local inTurn = require "skynet.queue"()

---@param address integer
---@return integer
local function reach(address)
  return parties.node == skynet.getenv "node" and address or cluster.proxy(parties.node, address)
end

--- Runs inside onHit, and yields. The arena's clock stands at the hit until the wallet answers.
---@param seat integer
---@param worth integer
---@return Verdict
local function judge(seat, worth)
  local answered, verdict = pcall(skynet.call, reach(parties.wallet), "lua", parties.players[seat], worth)
  return answered and verdict or "refused"
end

local function tick()
  if successor then return end
  -- After a stall, the room catches up a second at a time.
  local now = room.arena:Time()
  local frame = room:Tick(math.max(now, math.min(skynet.now() / 100 - opened, now + 1)), judge)
  ticks = ticks + 1
  for _, spectator in ipairs(parties.spectators) do
    skynet.send(reach(spectator), "lua", "frame", frame, room.arena:Checksum())
  end
end

local commands = {}

---@param given Parties
---@param saved string?
---@return number opened when the room's clock read 0, in this process's seconds
function commands.open(given, saved)
  room, parties = Room.New(saved), given
  opened = skynet.now() / 100 - room.arena:Time()
  skynet.fork(function()
    while not successor do
      skynet.sleep(TICK)
      inTurn(tick)
    end
  end)
  return opened
end

---@param player string
---@return integer? seat nil if the room is full
function commands.sit(player)
  if #parties.players == Room.SEATS then return nil end
  table.insert(parties.players, player)
  return #parties.players
end

---@param seat integer
---@param heading number
---@param time number
---@return boolean accepted
function commands.shoot(seat, heading, time) return parties.players[seat] ~= nil and room:Shoot(seat, heading, time) end

---@param spectator integer
function commands.watch(spectator)
  skynet.send(reach(spectator), "lua", "join", room.arena:Save())
  table.insert(parties.spectators, spectator)
end

--- Hands the room to another process. If that fails, the room goes on here.
---@param node string
---@return integer address
function commands.move(node)
  local address = cluster.call(node, "@lobby", parties, room.arena:Save())
  successor = { node = node, address = address }
  for _, shot in ipairs(room.waiting) do
    cluster.send(node, address, "shoot", shot.seat, shot.heading, shot.time)
  end
  return address
end

---@return { heap: number, save: integer, ticks: integer, bullets: integer }
function commands.measure()
  collectgarbage()
  local heap = collectgarbage "count" * 1024
  return { heap = heap, save = #room.arena:Save(), ticks = ticks, bullets = room.arena:Count() }
end

---@param name string
local function obey(name, ...)
  if successor then return cluster.call(successor.node, successor.address, name, ...) end
  return commands[name](...)
end

skynet.start(function()
  skynet.dispatch("lua", function(_, _, name, ...)
    -- A shot only joins the list for the next tick, so it need not queue.
    if name == "shoot" then return skynet.retpack(obey(name, ...)) end
    skynet.retpack(inTurn(obey, name, ...))
  end)
end)
