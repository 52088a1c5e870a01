-- Reads a save as docs/saves.md describes it, with none of the module's code. It needs Lua 5.3.
local reader = {}

local function mix(hash, word)
  hash = (hash ~ word) * 0x9E3779B97F4A7C15
  return hash ~ hash >> 29
end

local SEED = 0x7269636F63686574

local function checksum(bytes)
  local hash, padded = mix(SEED, #bytes), bytes .. ("\0"):rep(7)
  for at = 1, #bytes, 8 do
    hash = mix(hash, (string.unpack("<i8", padded, at)))
  end
  return hash
end

function reader.kindHash(numbers)
  local hash = SEED
  for _, number in ipairs(numbers) do
    hash = mix(hash, (string.unpack("<i8", string.pack("<d", number))))
  end
  return hash
end

-- A save with this body, and a valid header and checksum.
function reader.seal(body, version)
  local bytes = string.pack("<c4I4i8", "RICO", version or 1, #body + 24) .. body
  return bytes .. string.pack("<i8", checksum(bytes))
end

function reader.body(saved) return saved:sub(17, -9) end

function reader.whole(number)
  if number >> 7 == 0 then return string.char(number) end
  return string.char(number & 127 | 128) .. reader.whole(number >> 7)
end

local body, place, seen, held

local function fixed(format)
  local value
  value, place = string.unpack("<" .. format, body, place)
  return value
end

local function whole()
  local byte = fixed "B"
  return byte < 128 and byte or byte - 128 | whole() << 7
end

local function real() return fixed "d" end

local function group(usual)
  local given = fixed "B"
  for i = 1, #usual do
    if given >> i - 1 & 1 == 1 then usual[i] = real() end
  end
  return usual
end

local function vector() return group { 0, 0, 0 } end
local function pose() return { position = vector(), rotation = group { 0, 0, 0, 1 } } end

local function times(count, read)
  local items = {}
  for i = 1, count do
    items[i] = read()
  end
  return items
end

reader.NAMES = {
  store = "curves timers locks formers poses glides",
  motion = "waits loops faces",
  target = "- solid sized renewed jumped unseen moved gliding supports arrived scripted",
  bullet = "- curved sliding grounded resting unsettled stopped newborn jumped switched unseen hit locked timed late",
  value = "false true integer float string encoded path parts again",
  form = "Bezier Line Through",
}

local function named(sort, isChosen)
  local set, i = {}, 0
  for name in reader.NAMES[sort]:gmatch "%S+" do
    if isChosen(i) then
      set[name], seen[sort .. " " .. name] = true, true
    end
    i = i + 1
  end
  return set
end

local function flags(sort)
  local bits = whole()
  return named(sort, function(i) return bits >> i & 1 == 1 end)
end

local function choice(sort)
  local number = whole()
  return (assert(next(named(sort, function(i) return i == number end))))
end

-- The value itself comes at the end of the save.
local function hold(owner, key) table.insert(held, { owner, key }) end

local function maybeHold(owner, key)
  if whole() == 1 then hold(owner, key) end
end

local function listed(count, read)
  local id = 0
  return times(count, function()
    id = id + 1 + whole()
    return read { id = id }
  end)
end

local function wall(w)
  w.normal, w.offset, w.added = vector(), real(), real()
  hold(w, "name")
  return w
end

local function target(t)
  t.flags, t.serial, t.layers, t.layersBefore, t.added = flags "target", whole(), whole(), whole(), real()
  t.since, t.half, t.radius = group({ t.added })[1], vector(), group({ 0 })[1]
  t.pose, t.velocity, t.spin, t.timing, t.ways = pose(), vector(), vector(), group { t.since, 0, 1 }, flags "motion"
  maybeHold(t, "data")
  maybeHold(t, "path")
  maybeHold(t, "parts")
  t.before = t.flags.jumped and pose()
  t.glideEnd = t.flags.gliding and pose()
  t.destination = t.flags.moved and { pose(), whole() }
  return t
end

local function floats(count)
  return times(count, function() return fixed "f" end)
end

local function bullet(b)
  b.kind, b.flags, b.events, b.stalls, b.grace, b.born = whole(), flags "bullet", whole(), whole(), whole(), real()
  b.times, b.origin, b.velocity = group { b.born, b.born }, vector(), vector()
  b.hitSerial, b.bounces, b.pierce = whole(), whole(), whole()
  maybeHold(b, "data")
  b.curve = b.flags.curved and { vector(), floats(4) }
  b.heading = b.flags.stopped and floats(3)
  b.timers = b.flags.timed and { real(), real() }
  b.lock = b.flags.locked and whole()
  b.former = b.flags.jumped and { vector(), whole() }
  return b
end

local function text() return fixed("c" .. whole()) end

local NUMBERED = {
  string = text,
  encoded = function() return { encoded = text() } end,
  parts = function()
    return times(whole(), function() return { pose = pose(), half = vector(), radius = real() } end)
  end,
  path = function()
    local sections, points = whole(), whole()
    return {
      sections = times(sections, function() return { form = choice "form", points = whole(), seconds = real() } end),
      points = times(points, vector),
    }
  end,
}

local function value(numbered)
  local tag = choice "value"
  if tag == "false" or tag == "true" then return tag == "true" end
  if tag == "float" then return real() end
  if tag == "again" then return assert(numbered[whole() + 1]) end
  if tag == "integer" then
    local folded = whole()
    return folded >> 1 ~ -(folded & 1)
  end
  table.insert(numbered, NUMBERED[tag]())
  return numbered[#numbered]
end

-- The fields, and in `seen` the set of the flags, tags and forms that it has.
function reader.read(saved)
  body, place, seen, held = reader.body(saved), 1, {}, {}
  assert(reader.seal(body) == saved, "the header or the checksum is not as documented")
  local kinds, walls, obstacles, targets, bullets = whole(), whole(), whole(), whole(), whole()
  local s = { stores = flags "store", seen = seen }
  s.kinds = times(kinds, function() return fixed "i8" end)
  s.time = real()
  s.ends, s.inStep, s.stepWaits = group { s.time, s.time }, whole(), whole()
  s.flat, s.origin, s.nextId, s.nextKey, s.serial = whole(), vector(), whole(), whole(), whole()
  s.hit = { bullet = whole() }
  if s.hit.bullet > 0 then
    s.hit.target, s.hit.normal, s.hit.part = whole(), vector(), whole()
    maybeHold(s.hit, "data")
  end
  s.walls, s.obstacles = listed(walls, wall), listed(obstacles, target)
  s.targets, s.bullets = listed(targets, target), listed(bullets, bullet)
  local numbered = {}
  for _, holder in ipairs(held) do
    holder[1][holder[2]] = value(numbered)
  end
  assert(place == #body + 1, "bytes are left over")
  return s
end

return reader
