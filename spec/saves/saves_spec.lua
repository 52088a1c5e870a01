local support, room = require "spec.support", require "spec.saves.v1.room"
local ricochet = require "ricochet"
local V = ricochet.Vector3

local function loaded(name)
  local arena = room.new()
  arena:Load(room.read(name), room.decode)
  return arena
end

describe("the committed saves of version 1", function()
  it("play to their checksums", function() dofile "spec/saves/play.lua" end)

  it("are saved again as the same bytes", function()
    for _, name in ipairs(room.SAVES) do
      assert(loaded(name):Save(room.encode) == room.read(name), name)
    end
  end)

  it("give back their data", function()
    local arena = loaded "values"
    for id, want in ipairs { true, false, 0, -7, 9007199254740991, 0.1, -math.huge, "", "a\0\255" } do
      assert.equal(want, arena:Data(id))
    end
    assert.same({ owner = "Ann" }, arena:Data(10))
    assert.equal(arena:Data(10), arena:Data(11))
  end)

  it("are refused when cut short anywhere, or changed in any byte", function()
    local arena, saved = loaded "empty", room.read "in_a_hit"
    local before = arena:Checksum()
    for at = 1, #saved do
      support.refuses("cut short", arena.Load, arena, saved:sub(1, at - 1))
      local changed = saved:sub(1, at - 1) .. string.char((saved:byte(at) + 1) % 256) .. saved:sub(at + 1)
      support.refuses("damaged", arena.Load, arena, changed)
    end
    assert.equal(before, arena:Checksum())
  end)
end)

it("a checksum takes -0 for 0, which only some Luas make of an integer", function()
  local function checksum(zero)
    local arena, kinds = room.new(nil, V(-9, zero, zero), V(9, zero, 9))
    arena:AddTarget { position = V(zero, 0, 5), radius = 1, start = zero, velocity = V(1, 0, zero) }
    arena:Fire(kinds.spiral, V(zero, 0, 1), V(zero, zero, 3))
    arena:Step(0.25)
    return arena:Checksum()
  end
  assert.equal(checksum(0), checksum(-1 / math.huge))
end)

if support.isLua51 then return end -- the reader needs 64-bit integers
local reader = require "spec.saves.reader"
local whole = reader.whole

describe("the documented format", function()
  it("reads the committed saves, which have every flag, tag and form", function()
    local seen = {}
    for _, name in ipairs(room.SAVES) do
      for feature in pairs(reader.read(room.read(name)).seen) do
        seen[feature] = true
      end
    end
    local missing = {}
    for sort, names in pairs(reader.NAMES) do
      for name in names:gmatch "%w+" do
        missing[#missing + 1] = not seen[sort .. " " .. name] and sort .. " " .. name or nil
      end
    end
    assert.same({}, missing)
  end)

  it("has the fields where it says", function()
    local save = reader.read(room.read "in_a_hit")
    assert.same({ 2, 1, 1, "carp" }, { save.hit.bullet, save.hit.target, save.hit.part, save.hit.data })
    assert.same({ 1, 1.25, 1, 1 }, { save.ends[1], save.ends[2], save.inStep, save.stepWaits })
    assert.same({ 2, { 0, 1, 0 }, 4, 5 }, { save.flat, save.origin, save.nextId, save.nextKey })
    assert.same({ id = 1, name = "LeftWall", normal = { 1, 0, 0 }, offset = -10, added = 0 }, save.walls[1])
    local drill = save.bullets[2]
    assert.same({ 3, 1, { -9, 0, 4 }, 41, 6 }, { drill.id, drill.kind, drill.velocity, drill.bounces, drill.pierce })

    local school = reader.read(room.read "swimming").targets
    assert.equal(school[2].path, school[3].path)
    assert.same({ { form = "Through", points = 5, seconds = 2 } }, school[2].path.sections)
    assert.same({ { -0.7, 0, 1 }, { 0.5, 0.5, 1 } }, { school[2].timing, school[3].half })
    assert.equal(-7, reader.read(room.read "values").bullets[4].data)
  end)

  it("hashes a kind as it says", function()
    local arena, inf = ricochet.Arena.New(), math.huge
    arena:Define {}
    arena:Define {
      gravity = V(1, 2, 3),
      angularVelocity = V(4, 5, 6),
      radius = 7,
      bounciness = 0.8,
      lifetime = 9,
      turnRate = 10,
      acceleration = 11,
      minSpeed = 12,
      maxSpeed = 13,
      drag = 14,
      friction = 15,
      timer = 16,
      maxBounces = 17,
      pierce = 18,
      mask = 19,
    }
    assert.same({
      reader.kindHash { 0, 0, 0, 0, 0, 0, 0, 1, inf, inf, 0, 0, inf, 0, -1, inf, 2 ^ 32 - 1, 0, 2 ^ 32 - 1 },
      reader.kindHash { 1, 2, 3, 4, 5, 6, 7, 0.8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19 },
    }, reader.read(arena:Save()).kinds)
  end)
end)

describe("a save with a valid checksum", function()
  local function isRefusedAtOnce(cause, saved)
    local arena = room.new()
    collectgarbage "stop"
    local before = collectgarbage "count"
    support.refuses(cause, arena.Load, arena, saved)
    local kilobytes = collectgarbage "count" - before
    collectgarbage "restart"
    assert(kilobytes < 32, kilobytes .. " KB were spent on it")
  end

  it("is refused if it is of a later version", function()
    isRefusedAtOnce("later version", reader.seal(reader.body(room.read "empty"), 2))
  end)

  it("is refused if a curve has run out, or gains a speed that no flight could", function()
    local arena = ricochet.Arena.New()
    arena:Fire(arena:Define { drag = 1 }, V.zero, V.right)
    arena:Step(0.125)
    local body = reader.body(arena:Save())
    local place = body:find(string.pack("<fff", 0, 0, 0.5), 1, true) - 4 -- of the jerk and the duration
    local function withCurve(jerk, seconds)
      return reader.seal(body:sub(1, place - 1) .. string.pack("<ffff", jerk, 0, 0, seconds) .. body:sub(place + 16))
    end
    arena:Load(withCurve(1, 0.25))
    support.refuses("damaged", arena.Load, arena, withCurve(1, 0.0625))
    support.refuses("damaged", arena.Load, arena, withCurve(1e25, 0.5))
  end)

  it("is refused at once if it counts more than it holds", function()
    local body = reader.body(room.read "empty")
    for i, most in ipairs { 65536, 4096, 1048576, 1048576, 16777216 } do
      for _, count in ipairs { most, most + 1, -1 } do
        isRefusedAtOnce("damaged", reader.seal(body:sub(1, i - 1) .. whole(count) .. body:sub(i + 1)))
      end
    end
  end)

  it("is refused at once if a value claims more than it holds", function()
    local function withLastValue(target, size, bytes)
      local arena = room.new()
      arena:AddTarget(target)
      return reader.seal(reader.body(arena:Save()):sub(1, -size - 1) .. bytes)
    end
    for _, length in ipairs { 2, 2 ^ 31, 2 ^ 62, -1 } do
      local text = "\4" .. whole(math.tointeger(length)) .. "x"
      isRefusedAtOnce("damaged", withLastValue({ position = V.zero, radius = 1, data = "x" }, 3, text))
    end
    local pause = ricochet.Path.Line({ V.zero, V.zero }, 1)
    local path = "\6\1" .. whole(65536) .. "\1" .. whole(65536) .. string.pack("<d", 1) .. "\0\0"
    isRefusedAtOnce("damaged", withLastValue({ path = pause, radius = 1 }, 15, path))
  end)
end)
