-- Calls every public function with arguments that are right, wrong and hostile, also from handlers,
-- metamethods and finalizers. Arguments: the number of calls, and a seed.
local definitions, newRandom = require "spec.definitions", require "spec.random"
local ricochet = require "ricochet"
local V, Q, Arena = ricochet.Vector3, ricochet.Quaternion, ricochet.Arena
local wanted, random = tonumber(arg[1]) or 1e5, newRandom(tonumber(arg[2]) or 1)
local pick, unpack = random.pick, table.unpack or unpack

local calls, accepted, events, depth, fault = 0, 0, 0, 0, nil
local arenas, suspended = {}, {}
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

local function handler(event)
  events = events + 1
  demand(event.position.magnitude < math.huge and event.velocity.magnitude < math.huge, "an event is not finite")
  local book = books[event.arena]
  if book then
    demand(not book.ended[event.bullet], "an event came after onEnd")
    book.ended[event.bullet] = event.reason
  end
  if chance(0.01) and select(2, coroutine.running()) == false then coroutine.yield() end
  if events < 2 * calls and chance(0.2) then meddle() end
  if events > 2 * calls and chance(0.01) then event.arena:Remove(event.bullet) end -- or the fastest take all the time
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
  { true, false, "", "x", "12", print, io.stdout, coroutine.create(chance), {}, { x = 1 }, V.one, Q.identity, V, Arena }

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

local function options(makers)
  local given = {}
  for i = 1, #makers, 2 do
    given[makers[i]] = chance(0.5) and makers[i + 1]() or nil
  end
  return chance(0.1) and hostile(given) or given
end

local function count() return pick { 0, 1, 3, 50, math.huge } end
local function someHandler() return handler end

local MAKERS = {
  number = number,
  VectorLike = vector,
  QuaternionLike = rotation,
  any = function() return pick(JUNK) end,
  string = function() return chance(0.05) and "LeftWall" or "wall" .. random.integer(1, 25) end,
  integer = function(book) return book.lastId - random.integer(0, chance(0.8) and 30 or book.lastId) end,
  Kind = function(book) return pick((chance(0.05) and books[pick(arenas)] or book).kinds) end,
  KindOptions = function()
    return options {
      "radius",
      number,
      "bounciness",
      number,
      "gravity",
      vector,
      "lifetime",
      number,
      "turnRate",
      number,
      "maxBounces",
      count,
      "pierce",
      count,
      "onBounce",
      someHandler,
      "onHit",
      someHandler,
      "onRest",
      someHandler,
      "onEnd",
      someHandler,
    }
  end,
  TargetOptions = function()
    local target =
      options { "radius", number, "size", function() return V.one * number() end, "rotation", rotation, "data", number }
    return rawset(target, "position", vector())
  end,
  ["{"] = function() return { min = V(-9, 0, -9), max = V(9, pick { 0, 9 }, 9) } end,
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
  return ok and result, arguments[1]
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
  local name = pick { "Vector2", "Vector3", "Quaternion", "Mathf" }
  local member, class = pick(definitions[name]), ricochet[name]
  local self = member.isMethod and class.New(number(), number()) or nil
  if member.parameters then call(book, (self or class)[member.name], self, member.parameters) end
end

local ARENA_CALLS = {}
for _, member in ipairs(definitions.Arena) do
  for _ = 1, ({ Fire = 60, Step = 20, AddTarget = 10, New = 1, Clone = 1 })[member.name] or 5 do
    table.insert(ARENA_CALLS, member)
  end
end

local function useArena(arena, book)
  local member = pick(ARENA_CALLS)
  local name = member.name
  if name == "New" and chance(0.9) then return end
  local result, receiver = call(book, Arena[name], member.isMethod and arena or nil, member.parameters)
  if not result or member.isMethod and receiver ~= arena then return end
  if name == "Define" then book.kinds[#book.kinds % 8 + 1] = result end
  if name == "Fire" or name == "AddTarget" then book.lastId = result end
  if name == "Clone" then adopt(result, book.kinds, book.lastId) end
  if name == "New" then adopt(result, { result:Define { onHit = handler } }, 0) end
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
end

local first = Arena.New(MAKERS["{"]())
adopt(first, { first:Define {} }, 0)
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
  if chance(0.002) then
    depth = 9 -- so that no finalizer meddles
    audit(pick(arenas))
  end
end
assert(not fault, fault)
assert(accepted > calls / 3 and events > calls / 20, "the fuzzer is not reaching the code")
print(("%d calls, %d accepted, %d events: no fault"):format(calls, accepted, events))
