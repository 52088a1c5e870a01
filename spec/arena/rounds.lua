-- Seeded random rounds that use every feature, with handlers that meddle.
local newRandom = require "spec.random"
local ricochet = require "ricochet"
local V, Q, Path, Arena = ricochet.Vector3, ricochet.Quaternion, ricochet.Path, ricochet.Arena

local Round = {}
Round.__index = Round

function Round:chance(share) return self.random.number(0, 1) < share end

function Round:maybe(share, value) return self:chance(share) and value or nil end

-- Whole numbers make ties, exact corners and touching solids.
function Round:vector(size)
  local v = V.Clone(self.random.vector(size))
  if self:chance(0.2) then v:Set(math.floor(v.x), math.floor(v.y), math.floor(v.z)) end
  return v
end

function Round:rotation()
  local angles = self.random.vector(180)
  return Q.Euler(self.flat and V(0, angles.y, 0) or angles)
end

function Round:path()
  local points, form = {}, self.random.pick { "Bezier", "Line", "Through" }
  for i = 1, self.random.integer(2, 5) do
    points[i] = self:vector(10)
  end
  local path = Path[form](points, self.random.number(1, 6))
  local last = points[#points]
  return self:chance(0.2) and Path.Join { path, Path.Bezier({ last, last }, 0.5) } or path
end

function Round:part()
  local size = self:maybe(0.5, V.one * 1.5 + self:vector(1))
  local radius = (not size or self:chance(0.3)) and self.random.pick { 0.5, 1, self.random.number(0.1, 1) } or nil
  return { position = self:vector(1), size = size, radius = radius, rotation = self:maybe(0.5, self:rotation()) }
end

function Round:itinerary()
  local random = self.random
  return {
    position = self:vector(1),
    start = self:maybe(0.3, self.arena:Time() + random.number(-2, 1)),
    rate = self:maybe(0.3, random.number(0, 2)),
    loop = self:chance(0.3),
    nose = self:maybe(0.5, V.forward),
  }
end

function Round:addTarget()
  local target = self:chance(0.15) and { parts = { self:part(), self:part(), self:part() } } or self:part()
  target.position = self:vector(9)
  if self:chance(0.4) then
    for key, value in pairs(self:itinerary()) do
      target[key] = value
    end
    target.path, target.rotation = self.random.pick(self.paths), nil
  else
    target.velocity = self:maybe(0.4, self:vector(3))
  end
  target.solid, target.layers = self:chance(self.solids), self.random.pick { 1, 1, 2, 3 }
  target.data = self.random.pick { "carp", 7, 0.5, true }
  table.insert(self.targets, self.arena:AddTarget(target))
end

function Round:fire(position)
  local now, random = self.arena:Time(), self.random
  local left = self:maybe(0.1, now - random.number(0, 0.5))
  local kind, velocity = random.pick(self.kinds), self:vector(random.pick { 2, 12, 12, 30 })
  table.insert(self.bullets, self.arena:Fire(kind, position or self:vector(9), velocity, #self.bullets, left))
end

function Round:recent(ids, count) return ids[self.random.integer(math.max(1, #ids - count), #ids)] or 0 end

-- Each is given the round, its arena, a bullet and a target.
local ACTIONS = {
  function(r) r:fire() end,
  function(r) r:addTarget() end,
  function(r, a, bullet) a:SetVelocity(bullet, r:vector(r.random.pick { 0, 10, 10 })) end,
  function(r, a, bullet) a:SetPosition(bullet, r:vector(9)) end,
  function(r, a, bullet) a:SetKind(bullet, r.random.pick(r.kinds)) end,
  function(r, a, bullet) a:SetTimer(bullet, r:maybe(0.8, r.random.number(0, 1))) end,
  function(r, a, bullet, target) a:Lock(bullet, r:maybe(0.8, target)) end,
  function(_, a, bullet) a:Remove(bullet) end,
  function(_, a, _, target) a:RemoveTarget(target) end,
  function(r, a, _, target) a:SetVelocity(target, r:vector(3)) end,
  function(r, a, _, target) a:SetPosition(target, r:vector(9)) end,
  function(r, a, _, target) a:SetRate(target, r.random.pick { 0, 1, 2 }) end,
  function(r, a, _, target) a:SetLayers(target, r.random.integer(0, 3)) end,
  function(r, a, _, target)
    local options = r:itinerary()
    options.nose = nil
    a:Follow(target, r.random.pick(r.paths), options)
  end,
  function(r, a)
    local name = "wall" .. r.random.integer(1, 6)
    if a:RemoveWall(name) then return end
    local normal = V.Normalize(r:vector(1) + V(0.01, 0, 0.01))
    if r:chance(0.3) then return a:AddWall(name, normal * -9, normal) end
    if r.solids > 0 then a:AddObstacle(name, r:vector(9), V.one * 2, r:maybe(0.5, r:rotation())) end
  end,
  function(r, a)
    local from, to = r:vector(9), r:vector(9)
    local ray, crossed = a:Raycast(from, to, 0.2), a:Cast(from, to)
    r:note(ray and ray.distance, #crossed, #a:OverlapSphere(from, 3), #a:OverlapBullets(to, 3))
    r:note(#a:Predict(r.random.pick(r.kinds), from, to, 0.5))
  end,
}

function Round:meddle(bullet, target)
  bullet, target = bullet or self:recent(self.bullets, 30), target or self:recent(self.targets, 15)
  self.random.pick(ACTIONS)(self, self.arena, bullet, target)
end

-- The log holds only numbers and strings, and so compares exactly.
function Round:note(...)
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    if type(value) == "userdata" then
      self:note(value:Get())
    else
      table.insert(self.log, value or "nil")
    end
  end
end

function Round:handler(name)
  return function(e)
    self:note(name, e.time, e.bullet, e.target, e.wall, e.part, e.reason, e.position, e.velocity, e.normal)
    self.events = self.events + 1
    if self.events < self.patience and self:chance(self.meddling) then
      self:meddle(self:maybe(0.5, e.bullet), self:maybe(0.5, e.target))
      if self:chance(0.2) then self:fire(e.position) end
    end
    return not self:chance(0.2)
  end
end

function Round:kindOptions()
  local random = self.random
  local options = {
    radius = random.pick { 0, 0.25, 0.5 },
    bounciness = random.pick { 1, 1, 0.6, 0 },
    friction = self:maybe(0.3, random.number(0, 0.8)),
    gravity = self:maybe(0.3, V(0, -10, self.flat and -10 or 0)),
    acceleration = self:maybe(0.2, random.number(-8, 8)),
    minSpeed = self:maybe(0.1, 2),
    maxSpeed = self:maybe(0.2, 15),
    drag = self:maybe(0.2, random.number(0, 2)),
    angularVelocity = self:maybe(0.2, self:vector(200)),
    turnRate = self:maybe(0.7, random.number(60, 600)),
    timer = self:maybe(0.3, random.number(0, 1)),
    lifetime = random.number(1, 6),
    maxBounces = random.pick { 3, 40, 200 },
    pierce = random.pick { 0, 2, math.huge },
    mask = random.pick { 1, 3, 3 },
  }
  for _, name in ipairs { "onBounce", "onHit", "onRest", "onEnd", "onTimer" } do
    options[name] = self:maybe(self.hearing, self:handler(name))
  end
  return options
end

-- An empty arena that has the round's kinds.
function Round:newArena()
  local height = self.flat and 0 or 10
  local onArrive = self.hearing > 0 and self:handler "onArrive" or nil
  local arena = Arena.New { min = V(-10, -height, -10), max = V(10, height, 10), onArrive = onArrive }
  self.kinds = {}
  for i, options in ipairs(self.options) do
    self.kinds[i] = arena:Define(options)
  end
  return arena
end

-- The script's own calls come four times a second. `advance(round, time)` must step to each time.
function Round:play(seconds, advance)
  for _ = 1, 4 * seconds do
    advance(self, self.arena:Time() + 0.25)
    self:note(self.arena:Checksum())
    for _ = 1, self.volley do
      self:fire()
    end
    for _ = 1, 3 do
      self:meddle()
    end
  end
  return self
end

-- The settings are `volley`, `targets`, and the shares `solids`, `hearing` and `meddling`.
return function(seed, settings)
  settings = settings or {}
  local round = setmetatable({
    random = newRandom(seed),
    flat = seed % 3 > 0,
    volley = settings.volley or 4,
    solids = settings.solids or 0.3,
    hearing = settings.hearing or 0.6,
    meddling = settings.meddling or 0.3,
    patience = 3000,
    events = 0,
    log = {},
    bullets = {},
    targets = {},
    paths = {},
    options = {},
  }, Round)
  for i = 1, 6 do
    round.paths[i], round.options[i] = round:path(), round:kindOptions()
  end
  round.arena = round:newArena()
  for _ = 1, settings.targets or 12 do
    round:addTarget()
  end
  return round
end
