--- Starts a process. The second waits for a room. The first fills its rooms with bots, says what they
--- cost, and moves one to the second while a spectator watches it.
local skynet = require "skynet.manager"
local cluster = require "skynet.cluster"

local NODES = { first = "127.0.0.1:2528", second = "127.0.0.1:2529" }
local SEATS, SECONDS = 4, 10

---@param parties Parties
---@param saved string?
---@return integer address, number opened
local function openRoom(parties, saved)
  local room = skynet.newservice "room"
  return room, skynet.call(room, "lua", "open", parties, saved)
end

--- Plays all the seats. Each fires four shots a second, which arrive 50 to 250 ms late.
---@param room integer
---@param opened number
local function playBots(room, opened)
  for seat = 1, SEATS do
    skynet.call(room, "lua", "sit", room .. "/" .. seat)
  end
  skynet.sleep(math.random(25))
  while true do
    for seat = 1, SEATS do
      local heading = math.random(-80, 80) + (seat > 2 and 180 or 0)
      skynet.send(room, "lua", "shoot", seat, heading, skynet.now() / 100 - opened - math.random(5, 25) / 100)
    end
    skynet.sleep(25)
  end
end

--- Asks every room at once.
---@param rooms integer[]
---@return table<string, number> means
local function measure(rooms)
  local means, waiting = {}, #rooms
  for _, room in ipairs(rooms) do
    skynet.fork(function()
      for name, value in pairs(skynet.call(room, "lua", "measure")) do
        means[name] = (means[name] or 0) + value / #rooms
      end
      waiting = waiting - 1
      if waiting == 0 then skynet.wakeup(means) end
    end)
  end
  skynet.wait(means)
  return means
end

---@param rooms integer[]
local function printCosts(rooms)
  local before = measure(rooms)
  local clock, began = os.clock(), skynet.now()
  skynet.sleep(SECONDS * 100)
  local cpu, seconds = os.clock() - clock, (skynet.now() - began) / 100
  local after = measure(rooms)
  local rate = (after.ticks - before.ticks) / seconds -- well under 10 if the machine cannot keep up
  print(("%d rooms, each with %.1f ticks a second and %.1f bullets in flight"):format(#rooms, rate, after.bullets))
  print(("rooms a core: %.0f"):format(#rooms * seconds / cpu))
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
  local wallet, rooms, opened = skynet.newservice "wallet", {}, {}
  for i = 1, tonumber(skynet.getenv "rooms") do
    rooms[i], opened[i] = openRoom { node = "first", wallet = wallet, players = {}, spectators = {} }
  end
  for i, room in ipairs(rooms) do
    skynet.fork(playBots, room, opened[i])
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
