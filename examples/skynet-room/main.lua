--- Starts a process. The second waits for a room. The first fills its rooms with bots, says what they
--- cost, and moves one to the second while a spectator watches it.
local skynet = require "skynet.manager"
local cluster = require "skynet.cluster"

local NODES = { first = "127.0.0.1:2528", second = "127.0.0.1:2529" }
local SECONDS = 10

---@param parties Parties
---@param saved string?
---@return integer address, number opened
local function openRoom(parties, saved)
  local room = skynet.newservice "room"
  return room, skynet.call(room, "lua", "open", parties, saved)
end

--- Fills the seats with bots. Each fires four shots a second, which arrive 50 to 250 ms late.
---@param room integer
---@param opened number
local function addBots(room, opened)
  for bot = 1, 4 do
    skynet.call(room, "lua", "sit", room .. "/" .. bot)
  end
  skynet.fork(function()
    while true do
      skynet.sleep(25)
      for seat = 1, 4 do
        local heading = math.random(-80, 80) + (seat > 2 and 180 or 0)
        skynet.send(room, "lua", "shoot", seat, heading, skynet.now() / 100 - opened - math.random(5, 25) / 100)
      end
    end
  end)
end

---@param rooms integer[]
---@return table<string, number> means
local function measure(rooms)
  local means = {}
  for _, room in ipairs(rooms) do
    for name, value in pairs(skynet.call(room, "lua", "measure")) do
      means[name] = (means[name] or 0) + value / #rooms
    end
  end
  return means
end

---@param rooms integer[]
local function printCosts(rooms)
  local before = measure(rooms)
  local clock, began = os.clock(), skynet.now()
  skynet.sleep(SECONDS * 100)
  local cores = (os.clock() - clock) / (skynet.now() - began) * 100
  local after = measure(rooms)
  print(("%d rooms, with %.1f bullets each in flight"):format(#rooms, after.bullets))
  print(("rooms a core, by the whole process: %.0f"):format(#rooms / cores))
  print(("rooms a core, by the room services: %.0f"):format((after.time - before.time) / (after.cpu - before.cpu)))
  print(("bytes a room: %.0f in its Lua state, %.0f in its save"):format(after.heap, after.save))
end

---@param spectator integer
---@param when string
local function printSeen(spectator, when)
  skynet.sleep(300)
  local seen = skynet.call(spectator, "lua", "report")
  print(("%s: %d frames, %d hits, %d out of step"):format(when, seen.frames, seen.hits, seen.desyncs))
end

local function first()
  local wallet, rooms = skynet.newservice "wallet", {}
  for i = 1, tonumber(skynet.getenv "rooms") do
    local room, opened = openRoom { node = "first", wallet = wallet, players = {}, spectators = {} }
    addBots(room, opened)
    rooms[i] = room
  end
  skynet.sleep(SECONDS * 100) -- until the rooms are as busy as they get
  printCosts(rooms)

  local spectator = skynet.newservice "spectator"
  skynet.call(rooms[1], "lua", "watch", spectator)
  printSeen(spectator, "the spectator, before the move")
  skynet.call(rooms[1], "lua", "move", "second")
  printSeen(spectator, "the spectator, after the move")
end

skynet.start(function()
  local node = skynet.getenv "node"
  cluster.reload(NODES)
  cluster.open(node) -- by name, since a bare port would listen on every interface
  if node == "second" then
    skynet.dispatch("lua", function(_, _, parties, saved) skynet.retpack((openRoom(parties, saved))) end)
    cluster.register "lobby"
  else
    local finished, why = pcall(first)
    if not finished then print(why) end
    skynet.abort()
  end
end)
