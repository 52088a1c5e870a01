--- Times whole frames of the room of fishery.lua: beside hand-written loops, in other forms, and on a server.
--- An argument picks the rooms whose names contain it.
local clock, fishery, pond = require "bench.clock", require "bench.fishery", require "bench.pond"
local ricochet = require "ricochet"
local V, filter = ricochet.Vector3, arg[1] or ""

---@class RoomScene
---@field name string?
---@field fish integer
---@field shots number a second
---@field hertz number?
---@field shape table? options for AddTarget, in place of a radius
---@field height number? half the pond's height; flat without
---@field scale number? of the pond's width and depth, which the routes and the cannons are spread over
---@field locked boolean?
---@field freezes boolean? all fish stop or start every second
---@field standing integer? piercing bullets that are fired at the start and never end

---@param room RoomScene
---@return Path[]
local function makePaths(room)
  local paths = {}
  for i, route in ipairs(fishery.routes) do
    local points = {}
    for k = 1, 4 do
      points[k] = V(route.x[k], pond.random(room.height or 0), route.z[k])
    end
    paths[i] = ricochet.Path.Bezier(points, route.seconds)
  end
  return paths
end

--- Returns what one frame of the room does.
---@param room RoomScene
---@return fun(frame: integer)
local function build(room)
  local dt, scale, paths = 1 / (room.hertz or 60), room.scale or 1, makePaths(room)
  local corner = V(pond.halfWidth * scale, room.height or 0, pond.halfDepth * scale)
  local arena, spawned, hits, newest

  ---@return Vector3?
  local function somewhere() return room.scale and V(pond.random(96), 0, pond.random(54)) * (scale - 1) end

  ---@param share number
  local function spawn(share)
    spawned = spawned + 1
    local route, shape = spawned % #paths + 1, room.shape
    local path = paths[route]
    local start = share > 0 and -share * path.duration or nil
    newest = arena:AddTarget(
      shape and { path = path, start = start, size = shape.size, parts = shape.parts, nose = V.forward }
        or { path = path, start = start, radius = fishery.routes[route].radius, position = somewhere() }
    )
  end

  ---@param event ArenaEvent
  local function replace(event)
    arena:RemoveTarget(event.target)
    spawn(0)
  end

  ---@param event ArenaEvent
  local function onHit(event)
    hits = hits + 1
    if hits % fishery.hitsACatch == 0 then replace(event) end
  end

  arena, spawned, hits = ricochet.Arena.New { min = -corner, max = corner, onArrive = replace }, 0, 0
  local kind, shots = arena:Define { onHit = onHit, turnRate = 360 }, {}
  for i, shot in ipairs(fishery.shots) do
    shots[i] = { V(shot.x, 0, shot.z) + (somewhere() or V.zero), V(shot.vx, pond.random(room.height or 0), shot.vz) }
  end
  for i = 1, room.fish do
    spawn(fishery.headStart(i))
  end
  local drill = arena:Define { onHit = onHit, pierce = math.huge }
  for _ = 1, room.standing or 0 do
    local x, z, vx, vz = pond.shot()
    arena:Fire(drill, V(x, 0, z), V(vx, 0, vz))
  end

  return function(frame)
    local first, last = fishery.volley(frame, room.shots * dt)
    for number = first, last do
      local shot = shots[number % #shots + 1]
      local id = arena:Fire(kind, shot[1], shot[2])
      if room.locked then
        local fish = newest - number % 300
        while not arena:Lock(id, fish) do
          fish = fish + 1
        end
      end
    end
    if room.freezes and frame % 60 == 0 then
      for _, fish in ipairs(arena:Targets()) do
        arena:SetRate(fish.id, frame % 120 / 60)
      end
    end
    arena:Step(dt)
  end
end

print(("\n%-44s %8s %16s %16s"):format("ns a frame", "Arena", "LuaJIT FFI", "Lua 5.4"))
for _, size in ipairs { { 50, 16 }, { 100, 32 }, { 200, 60 }, { 300, 200 } } do
  local name = ("%d fish, %d shots a second"):format(size[1], size[2])
  if name:find(filter) then
    local ours = clock.perFrame(build { fish = size[1], shots = size[2] })
    local jit = clock.elsewhere("luajit bench/room_loop.lua", size[1], size[2])
    local plain = clock.elsewhere("lua5.4 bench/room_loop.lua", size[1], size[2])
    print(("%-44s %8.0f %8.0f %6.2fx %8.0f %6.1fx"):format(name, ours, jit, jit / ours, plain, plain / ours))
  end
end

local PARTS = { { radius = 1.2, position = V(0, 0, 2) }, { size = V(2, 2, 4) } }
for i = 1, 6 do
  PARTS[2 + i] = { radius = 1 - i / 10, position = V(0, 0, -1.5 - i * 0.6) }
end

---@type RoomScene[]
local OTHERS = {
  { name = "round fish", fish = 100, shots = 32 },
  { name = "box fish that turn", fish = 100, shots = 32, shape = { size = V(3, 2, 6) } },
  { name = "fish of eight parts that turn", fish = 100, shots = 32, shape = { parts = PARTS } },
  { name = "3D", fish = 100, shots = 32, height = 20 },
  { name = "every shot locked", fish = 100, shots = 32, locked = true },
  { name = "all fish freeze or thaw each second", fish = 100, shots = 32, freezes = true },
  { name = "100,000 fish, 3,200 shots a second", fish = 100000, shots = 3200, scale = 32 },
  { name = "100,000 bullets that catch fish", fish = 100, shots = 0, standing = 100000 },
}

-- So that every timed run is long enough to hold a renewal of the fishes' bounds.
local WARM_UP = 90

print "\nmicroseconds a frame"
for _, room in ipairs(OTHERS) do
  if room.name:find(filter) then
    print(("%-44s %8.2f"):format(room.name, clock.perFrame(build(room), WARM_UP) / 1000))
  end
end

print(("\n%-44s %8s %8s"):format("rooms a core, of 100 fish", "10 Hz", "60 Hz"))
for _, shots in ipairs { 32, 0 } do
  local name, counts = ("on a server, %d shots a second"):format(shots), {}
  for i, hertz in ipairs(name:find(filter) and { 10, 60 } or {}) do
    local rooms = {}
    for k = 1, 1000 do
      rooms[k] = build { fish = 100, shots = shots, hertz = hertz }
    end
    local function stepAll(frame)
      for k, room in ipairs(rooms) do
        room(frame + k)
      end
    end
    counts[i] = #rooms * 1e9 / hertz / clock.perFrame(stepAll, 3 * hertz)
  end
  if counts[1] then print(("%-44s %8.0f %8.0f"):format(name, counts[1], counts[2])) end
end
