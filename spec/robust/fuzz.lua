-- Calls every public function with arguments that are right, wrong and hostile, also from handlers,
-- metamethods and finalizers. Arguments: the number of calls, and a seed.
local definitions, newRandom = require "spec.definitions", require "spec.random"
local ricochet = require "ricochet"
local V, Q, Path, Arena = ricochet.Vector3, ricochet.Quaternion, ricochet.Path, ricochet.Arena
local wanted, random = tonumber(arg[1]) or 1e5, newRandom(tonumber(arg[2]) or 1)
local pick, unpack = random.pick, table.unpack or unpack

local calls, accepted, events, depth, fault = 0, 0, 0, 0, nil
local arenas, suspended, reached = {}, {}, {}
local books = setmetatable({}, { __mode = "k" }) -- for each arena: its kinds, and the ids that have ended
local act

local function chance(share) return random.number(0, 1) < share end

-- A failed assertion must outlive the pcall that it happens in.
local function demand(truth, what) fault = fault or not truth and debug.traceback(what) end

local function meddle()
  if chance(0.1) then error "a script's own error" end
  if chance(0.02) then collectgarbage "step" end
  if depth < 3 then act() end
end

-- It keeps the book before it allocates, since a finalizer may load a save that brings the bullet back.
local function handler(event)
  events = events + 1
  reached[event.reason or event.wall and "wall" or event.part and "part" or not event.bullet and "arrival" or ""] = true
  local book = event.bullet and books[event.arena]
  if book then
    demand(not book.ended[event.bullet], "an event came after onEnd")
    book.ended[event.bullet] = event.reason
  end
  demand((event.position + (event.velocity or V.zero)).magnitude < math.huge, "an event is not finite")
  if chance(0.01) and select(2, coroutine.running()) == false then coroutine.yield() end
  if events < 2 * calls and chance(0.2) then meddle() end
  -- Otherwise the fastest bullets would take all the time.
  if events > 2 * calls and chance(0.01) then event.arena:Remove(event.bullet or 0) end
  return chance(0.8)
end

local function hostile(fields)
  return setmetatable({}, {
    __index = function(_, key)
      if chance(0.3) then meddle() end
      return fields[key]
    end,
    __newindex = meddle,
  })
end

local NUMBERS = {
  0,
  -0.0,
  1,
  -1,
  60,
  1e-320,
  1e-9,
  1e9,
  -1e9,
  1e30,
  1e308,
  2 ^ 31,
  2 ^ 53,
  2 ^ 63,
  math.huge,
  -math.huge,
  0 / 0,
  math.maxinteger,
}
local JUNK =
  { true, false, "", "x", "12", type, io.stdout, coroutine.create(chance), {}, { x = 1 }, V.one, Q.identity, V, Arena }

local function number() return chance(0.04) and pick(NUMBERS) or random.number(0, chance(0.5) and 1 or 3) end

local function vector()
  local v = chance(0.04) and V(pick(NUMBERS), number(), pick(NUMBERS)) or V.Clone(random.vector(10))
  if chance(0.3) then v:Set(math.floor(v.x + 0.5), 0, math.floor(v.z + 0.5)) end -- ties and exact corners
  return chance(0.1) and hostile(v) or chance(0.1) and ricochet.Vector2.Clone(v) or v
end

local function rotation()
  local q = chance(0.1) and Q(number(), number(), number(), number()) or Q.Euler(0, 45 * random.integer(0, 8), number())
  return chance(0.1) and hostile(q) or q
end

-- Each of `names` is given with this chance, as `make` makes it.
local function give(given, share, names, make)
  for name in names:gmatch "%S+" do
    if chance(share) then given[name] = make() end
  end
  return given
end

local function count() return pick { 0, 1, 3, 50, math.huge } end
local function boolean() return chance(0.5) end
local function size() return V.one * number() end
local function maybeHostile(given) return chance(0.1) and hostile(given) or given end

local function list(make, most)
  local items = {}
  for i = 1, random.integer(chance(0.95) and 2 or 0, most) do
    items[i] = i > 1 and chance(0.1) and items[1] or make()
  end
  return items
end

local paths, saves = { Path.Line({ V.zero, V.one }, 1) }, { "" }
local function path() return pick(paths) end

local function joinablePaths()
  local first = path()
  local joint = V.ClampMagnitude(first:Position(first.duration), 1e8)
  return { first, Path.Line({ joint, random.vector(10) }, 1) }
end

local function layers() return pick { 0, 1, 2, 3, -1, -3 } end

local function followOptions()
  local given = give({}, 0.2, "start rate", number)
  return give(give(given, 0.3, "loop", boolean), 0.4, "position nose", vector)
end

local function part()
  local given = give({ position = vector(), radius = number() }, 0.5, "size", size)
  return give(given, 0.3, "rotation", rotation)
end

local function targetOptions()
  local target = chance(0.15) and { parts = list(part, 4), position = vector() } or part()
  if chance(0.4) then
    target.path = path()
    for name, value in pairs(followOptions()) do
      target[name] = value
    end
  end
  if target.size and chance(0.7) then target.radius = nil end
  give(target, target.path and 0.02 or 0.4, "velocity", vector)
  give(give(target, 0.1, "start rate", number), 0.2, "layers", layers)
  return maybeHostile(give(give(target, 0.5, "solid", boolean), 0.5, "data", number))
end

local function kindOptions()
  local kind = give({}, 0.5, "onBounce onHit onRest onEnd onTimer", function() return handler end)
  kind.maxBounces = chance(0.8) and 300 or nil
  give(give(kind, 0.4, "radius bounciness lifetime turnRate", number), 0.4, "maxBounces pierce", count)
  give(give(kind, 0.15, "acceleration minSpeed maxSpeed drag friction timer", number), 0.2, "mask", layers)
  return maybeHostile(give(kind, 0.3, "gravity angularVelocity", vector))
end

local MAKERS = {
  number = number,
  VectorLike = vector,
  QuaternionLike = rotation,
  Path = path,
  ["VectorLike[]"] = function() return list(vector, 6) end,
  ["Path[]"] = function() return chance(0.5) and joinablePaths() or list(path, 3) end,
  FollowOptions = function() return maybeHostile(followOptions()) end,
  TargetOptions = targetOptions,
  KindOptions = kindOptions,
  any = function() return pick(JUNK) end,
  string = function() return chance(0.05) and "LeftWall" or "wall" .. random.integer(1, 25) end,
  integer = function(book) return book.lastId - random.integer(0, chance(0.8) and 30 or book.lastId) end,
  Kind = function(book) return pick((chance(0.05) and books[pick(arenas)] or book).kinds) end,
  ["{"] = function() return { min = V(-9, 0, -9), max = V(9, pick { 0, 9 }, 9), onArrive = boolean() and handler } end,
  fun = function()
    return function()
      if chance(0.02) then meddle() end
      return "data"
    end
  end,
}

local function adopt(arena, kinds, lastId)
  books[arena] = { kinds = { unpack(kinds) }, ended = {}, lastId = lastId }
  arenas[#arenas < 3 and #arenas + 1 or random.integer(1, 3)] = arena
end

local function call(book, f, self, parameters)
  local arguments, total = { self }, self and 1 or 0
  for _, parameter in ipairs(parameters) do
    total = total + 1
    local make = MAKERS[parameter:match "[^|]+$"]
    arguments[total] = make(book)
  end
  if chance(0.1) then arguments[random.integer(1, total + 1)] = pick { pick(JUNK), pick(NUMBERS), pick(arenas) } end
  if chance(0.15) and total > 0 then total = total - 1 end
  calls = calls + 1
  local ok, result = pcall(f, unpack(arguments, 1, total))
  accepted = accepted + (ok and 1 or 0)
  demand(ok or type(result) == "string", "an error is not a message")
  return ok and result, arguments[1], ok
end

local OPERATORS = {
  function(a, b) return a + b end,
  function(a, b) return a - b end,
  function(a, b) return a * b end,
  function(a, b) return a / b end,
  function(a, b) return a == b end,
  function(a, b) return -a, a[b] end,
  function(a, b) a[pick { "x", "w", "eulerAngles", 1 }] = b end,
  function(a)
    for _ in pairs(a) do
      tostring(a)
    end
  end,
  function(a, b)
    local reflect = chance(0.9) and ricochet.ReflectBullet
      or ricochet.Reflector { nose = a, walls = { LeftWall = { normal = b, tilt = a } } }
    local bullet = { Dir = a, bulletObjLength = number(), o_Transform = hostile { position = b } }
    return reflect(chance(0.5) and hostile(bullet) or bullet, { transform = hostile { name = "LeftWall" } })
  end,
}

local function useValues(book)
  if chance(0.3) then
    local operands = { "VectorLike", "QuaternionLike", "number", "any" }
    return call(book, pick(OPERATORS), nil, { pick(operands), pick(operands) })
  end
  local name = pick { "Vector2", "Vector3", "Quaternion", "Mathf", "Path" }
  local member, class = pick(definitions[name]), ricochet[name]
  local self = member.isMethod and (class == Path and path() or class.New(number(), number())) or nil
  local result = member.parameters and call(book, (self or class)[member.name], self, member.parameters)
  if getmetatable(result) ~= Path then return end
  reached[member.name] = true
  demand(result.length < math.huge and result:Position(0.1).magnitude < math.huge, "a path is not finite")
  paths[random.integer(1, math.min(#paths + 1, 8))] = result
end

local ARENA_CALLS = {}
local WEIGHTS = { Fire = 60, Step = 20, AddTarget = 10, New = 1, Clone = 1, Define = 2, Save = 1, Load = 1 }
for _, member in ipairs(definitions.Arena) do
  for _ = 1, WEIGHTS[member.name] or 5 do
    table.insert(ARENA_CALLS, member)
  end
end

local function useArena(arena, book)
  local member = pick(ARENA_CALLS)
  local name = member.name
  if name == "New" and chance(0.9) then return end
  local method = Arena[name]
  if name == "StepTo" then method = function(self, time) return arena.StepTo(self, arena:Time() + time) end end
  if name == "Fire" and chance(0.95) then
    method = function(self, kind, position, velocity, data, lateness)
      return Arena.Fire(self, kind, position, velocity, data, chance(0.2) and arena:Time() - lateness or nil)
    end
  end
  if name == "Load" then
    method = function(self, _, decode)
      local noneEnded = {}
      Arena.Load(self, chance(0.5) and arena:Save(tostring) or pick(saves), decode)
      if books[self] then books[self].ended = noneEnded end
    end
  end
  local result, receiver, ok = call(book, method, member.isMethod and arena or nil, member.parameters)
  reached[name] = reached[name] or ok
  if not result or member.isMethod and receiver ~= arena then return end
  if name == "Define" then book.kinds[#book.kinds % 8 + 1] = result end
  if name == "Fire" or name == "AddTarget" then book.lastId = result end
  if name == "Save" then saves[#saves % 3 + 1] = result end
  if name == "Clone" then adopt(result, book.kinds, book.lastId) end
  if name == "New" then adopt(result, { result:Define { onHit = handler, maxBounces = 300 } }, 0) end
  if name == "Bullets" then
    local last = 0
    for id, x, y, z in result do
      demand(id > last and not book.ended[id] and math.abs(x + y + z) < math.huge, "Bullets gave a bad bullet")
      last = id
      if chance(0.02) then pcall(meddle) end
    end
  end
end

function act()
  depth = depth + 1
  local arena = pick(arenas)
  local ok, why
  if chance(0.3) then
    ok, why = pcall(useValues, books[arena])
  else
    ok, why = pcall(useArena, arena, books[arena])
  end
  demand(ok, why)
  depth = depth - 1
end

local function audit(arena)
  local live = 0
  for _ in arena:Bullets() do
    live = live + 1
  end
  demand(live == arena:Count() and live == select(2, arena:Pack()), "the counts of bullets disagree")
  demand(arena:Clone():Checksum() == arena:Checksum(), "a clone differs")
  local copy = arena:Clone()
  copy:Load(arena:Save(tostring), tostring)
  demand(copy:Checksum() == arena:Checksum(), "a loaded arena differs")
end

-- A heap of solids traps bullets, and each of those costs 100,000 events before it rests.
local MOST_BULLETS, MOST_TARGETS, MOST_SOLIDS = 100, 80, 6

local function thin(arena)
  local solids, targets = 0, arena:Targets()
  for i = #targets, 1, -1 do
    solids = solids + (targets[i].solid and 1 or 0)
    if i <= #targets - MOST_TARGETS or targets[i].solid and solids > MOST_SOLIDS then
      arena:RemoveTarget(targets[i].id)
    end
  end
  local walls = arena:Walls()
  if #walls > 10 then arena:RemoveWall(pick(walls).name) end
  for id in arena:Bullets() do
    if arena:Count() > MOST_BULLETS then pcall(arena.Remove, arena, id) end
  end
end

local first = Arena.New(MAKERS["{"]())
adopt(first, { first:Define { maxBounces = 300 } }, 0)
local finalizable = { __gc = function() return calls < wanted and depth < 4 and act() end }
-- An eager collector, so that finalizers run in the middle of calls.
if _VERSION == "Lua 5.4" then collectgarbage("incremental", 105) end
while calls < wanted and not fault do
  depth = 0
  if chance(0.2) then setmetatable({}, finalizable) end
  if chance(0.1) then
    local slot = random.integer(1, 4)
    if not suspended[slot] or coroutine.status(suspended[slot]) == "dead" then
      suspended[slot] = coroutine.create(act)
    end
    demand(coroutine.resume(suspended[slot]))
  else
    act()
  end
  depth = 9 -- so that no finalizer meddles
  pick(arenas):Checksum() -- with assertions, this validates the whole arena
  if chance(0.05) then thin(pick(arenas)) end
  if chance(0.002) then audit(pick(arenas)) end
end
assert(not fault, fault)
assert(accepted > calls / 3 and events > calls / 20, "the fuzzer is not reaching the code")
if wanted >= 1e5 then
  for _, member in ipairs(definitions.Arena) do
    assert(reached[member.name], "no call of " .. member.name .. " was accepted")
  end
  for name in ("Bezier Line Through Join wall part arrival hit bounces lifetime removed crushed"):gmatch "%S+" do
    assert(reached[name], "the fuzzer never reached: " .. name)
  end
end
print(("%d calls, %d accepted, %d events: no fault"):format(calls, accepted, events))
