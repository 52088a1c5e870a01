local support, scenes, newRound = require "spec.support", require "spec.arena.scenes", require "spec.arena.rounds"
local ricochet = require "ricochet"
local V, Path, Arena = ricochet.Vector3, ricochet.Path, ricochet.Arena
local at = support.at
local recorder, column = scenes.recorder, scenes.column

local function newRoom(onHit)
  local arena = scenes.room()
  return arena, arena:Define { radius = 0.1, onHit = onHit }
end

local function busyRoom(data)
  local arena, kind = newRoom()
  arena:AddObstacle("Rock", V(2, 0, 8), V.one)
  arena:AddTarget { path = Path.Bezier({ V(1, 0, 1), V(9, 0, 2), V(5, 0, 4) }, 9), radius = 0.5, data = "carp" }
  arena:Fire(kind, V(5, 0, 6), V(7, 0, 1), data)
  arena:Step(1)
  return arena, kind
end

local function withByte(text, place, byte) return text:sub(1, place - 1) .. string.char(byte) .. text:sub(place + 1) end

describe("Load", function()
  it("replaces the bounds, walls, paths, clock and ids, and keeps the arena's own handlers", function()
    local events, record = recorder()
    local server, serverKind = busyRoom()
    local client = Arena.New { min = V.one * -99, max = V.one * 99, onArrive = record }
    local kind = client:Define { radius = 0.1, onBounce = record }
    client:AddWall("Old", V.zero, V.one)
    client:Fire(kind, V.one, V.one, "old")
    client:Step(30)
    client:Load(server:Save())
    assert.same({ 1, 1, "carp" }, { client:Time(), client:Count(), client:Data(1) })
    assert.same({ "LeftWall", "RightWall", "BackWall", "ForwardWall", "Rock" }, column(client:Walls(), "name"))
    assert.same({ false, true, true }, { client:RemoveWall "Old", client:RemoveWall "Rock", server:RemoveWall "Rock" })
    assert.same({ 3, 3 }, { client:Fire(kind, V(9, 5, 9), V.up), server:Fire(serverKind, V(9, 5, 9), V.up) })
    at(client:Position(3), { 9, 0, 9 })
    for _, arena in ipairs { client, server } do
      arena:Remove(3)
      arena:StepTo(9)
    end
    assert.equal(server:Checksum(), client:Checksum())
    assert.same({ "LeftWall", "carp" }, { events[1].wall, events[#events].targetData })
    at(client:Position(1), { 5, 0, 4 })
  end)

  it("gives an arena that saves the same bytes", function()
    for seed = 1, 10 do
      local round = newRound(seed):play(2, function(r, time) r.arena:StepTo(time) end)
      local saved, copy = round.arena:Save(), round:newArena()
      copy:Load(saved)
      assert.equal(round.arena:Checksum(), copy:Checksum())
      assert.is_true(saved == copy:Save())
    end
  end)

  it("keeps a glide that has yet to begin", function()
    local events, record = recorder()
    local server, kind = newRoom()
    local client = newRoom(record)
    local player = server:AddTarget { position = V(1, 0, 5), radius = 0.9 }
    server:Fire(kind, V(6, 0, 5), V.zero)
    server:Step(1)
    server:MoveTarget(player, V(9, 0, 5))
    client:Load(server:Save())
    client:Step(1)
    support.near(events[1].time, 1.5)
  end)

  it("finishes the step of a save made in a handler, and that hit stands", function()
    local saved
    local server, kind = newRoom(function(hit) saved = saved or hit.arena:Save() end)
    server:AddTarget { position = V(5, 0, 5), radius = 1 }
    server:Fire(kind, V(1, 0, 5), V(4, 0, 0), "first")
    server:Fire(kind, V(1, 0, 5), V(2, 0, 0), "second")
    server:Step(2)
    local events, record = recorder()
    local client = newRoom(record)
    client:Load(saved)
    client:Step(0)
    assert.same({ "second" }, column(events, "data"))
    assert.same({ 2, 0, server:Checksum() }, { client:Time(), client:Count(), client:Checksum() })
  end)
end)

describe("saved data", function()
  local function reload(values, encode, decode)
    local server, kind = newRoom()
    for _, value in ipairs(values) do
      server:Fire(kind, V.one, V.one, value)
    end
    local client, loaded = newRoom(), {}
    client:Load(server:Save(encode), decode)
    for id = 1, #values do
      loaded[id] = client:Data(id)
    end
    return loaded
  end

  it("is stored as it is if it is a boolean, a number or a string", function()
    local values = { true, false, 0, -7, 0.1, 2 ^ 53, -math.huge, "", "a\0\255", ("long"):rep(9999) }
    values[#values + 1] = math.mininteger
    for i, value in ipairs(reload(values, error, error)) do
      assert.equal(values[i], value)
      assert.equal(tostring(values[i]), tostring(value)) -- which tells an integer from a float
    end
  end)

  it("otherwise goes through encode and decode, once however many bullets share it", function()
    local ann, bob, encoded = { name = "Ann" }, { name = "Bob" }, {}
    local function encode(player)
      table.insert(encoded, player.name)
      return player.name
    end
    local loaded = reload({ ann, bob, "Ann", ann }, encode, function(name) return { name = name } end)
    assert.same({ "Ann", "Bob" }, encoded)
    assert.same({ ann, bob, "Ann", ann }, loaded)
    assert.equal(loaded[1], loaded[4])
  end)

  it("that cannot be encoded is an error, which changes nothing", function()
    scenes.refusesEach(busyRoom {}, {
      { "an encode function expected, since some data is a table", "Save" },
      { "function expected, got string", "Save", "json" },
      { "encode must return a string, but returned nil", "Save", function() end },
      { "encode must return a string, but returned number", "Save", function() return 7 end },
      { "no codec", "Save", function() error "no codec" end },
    })
  end)

  it("that cannot be decoded is an error, which changes nothing", function()
    local saved, arena = busyRoom({}):Save(tostring), busyRoom "mine"
    arena:Step(1)
    scenes.refusesEach(arena, {
      { "a decode function expected", "Load", saved },
      { "function expected, got string", "Load", saved, "json" },
      { "no codec", "Load", saved, function() error "no codec" end },
    })
    assert.same({ "carp", "mine" }, { arena:Data(1), arena:Data(2) })
  end)
end)

describe("a bad save is refused by cause, and changes nothing", function()
  local saved, arena

  before_each(function()
    saved, arena = busyRoom("Ann"):Save(), busyRoom "Bob"
    arena:Step(1)
  end)

  after_each(function() assert.equal("Bob", arena:Data(2)) end)

  it("if it is cut short anywhere", function()
    for length = 0, #saved - 1 do
      scenes.refusesEach(arena, { { "cut short", "Load", saved:sub(1, length) } })
    end
  end)

  it("if any byte is damaged, or more follow", function()
    for place = 1, #saved do
      local damaged = withByte(saved, place, (saved:byte(place) + 2 ^ (place % 8)) % 256)
      scenes.refusesEach(arena, { { "damaged", "Load", damaged } })
    end
    scenes.refusesEach(arena, { { "the save is damaged", "Load", saved .. "\0" } })
  end)

  it("if it is from a later version, or no save at all", function()
    assert.equal("RICO\1\0\0\0", saved:sub(1, 8))
    scenes.refusesEach(arena, {
      { "later version (2, and this reads up to 1)", "Load", withByte(saved, 5, 2) },
      { "not a save", "Load", '{"bullets": [], "targets": []}' },
      { "string expected, got table", "Load", {} },
      { "string expected, got no value", "Load" },
    })
  end)

  it("if it is for more kinds or fewer, or for one that differs in any option", function()
    local function saveFor(...)
      local other = scenes.room()
      for _, options in ipairs { ... } do
        other:Define(options)
      end
      return other:Save()
    end
    local rows = {
      { "other kinds: it has 0, and the arena 1", "Load", saveFor() },
      { "other kinds: it has 2, and the arena 1", "Load", saveFor({ radius = 0.1 }, {}) },
    }
    local numbers = "radius lifetime maxBounces pierce mask acceleration minSpeed maxSpeed drag turnRate friction timer"
    local changes = { bounciness = 0.5, gravity = V.right, angularVelocity = V.up }
    for name in numbers:gmatch "%a+" do
      changes[name] = 2
    end
    for name, value in pairs(changes) do
      local options = { radius = 0.1 }
      options[name] = value
      table.insert(rows, { "other kinds: kind 1, in the order of Define, has other options", "Load", saveFor(options) })
    end
    scenes.refusesEach(arena, rows)
    local three = scenes.room()
    for radius = 1, 3 do
      three:Define { radius = radius }
    end
    support.refuses("kind 2, in", three.Load, three, saveFor({ radius = 1 }, { radius = 3 }, { radius = 2 }))
  end)
end)

describe("a save's size", function()
  local function saveOfRoom(pathCount, pointCount)
    local random, paths, arena, kind = support.random(1), {}, newRoom()
    for i = 1, pathCount do
      local points = {}
      for j = 1, pointCount do
        points[j] = random.vector(10)
      end
      paths[i] = Path.Through(points, 20)
    end
    for i = 1, 100 do
      arena:AddTarget { path = paths[i % pathCount + 1], start = -i / 10, radius = 0.4, nose = V.forward, data = i }
    end
    arena:Step(1)
    for i = 1, 30 do
      arena:Fire(kind, V(5, 0, 9), random.vector(9), i % 4)
    end
    arena:Step(0.01)
    return arena:Save()
  end

  it("is at most 20 KB for 100 fish on 20 paths and 30 bullets", function()
    assert.is_true(#saveOfRoom(20, 6) <= 20000)
  end)

  it("counts a shared path once", function()
    assert.is_true(#saveOfRoom(1, 1000) - #saveOfRoom(1, 2) < 2 * 1000 * 24)
  end)
end)
