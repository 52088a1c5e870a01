-- Shapes, curves and flights in plain Lua. It uses nothing of ricochet's, so the two share no mistake.
local model = {}

local function vector(x, y, z) return { x = x, y = y, z = z } end
local function add(a, b, times)
  times = times or 1
  return vector(a.x + b.x * times, a.y + b.y * times, a.z + b.z * times)
end
local function dot(a, b) return a.x * b.x + a.y * b.y + a.z * b.z end
local function cross(a, b) return vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x) end
local function length(a) return math.sqrt(dot(a, a)) end
local ZERO, UP = vector(0, 0, 0), vector(0, 1, 0)
local function scale(a, times) return add(ZERO, a, times) end
local function unit(a) return scale(a, 1 / length(a)) end

model.add, model.length = add, length

function model.apart(a, b) return length(add(a, b, -1)) end

-- De Casteljau's construction. Also returns the derivative.
function model.bezier(points, share)
  if #points == 2 then
    local chord = add(points[2], points[1], -1)
    return add(points[1], chord, share), chord
  end
  local fewer = {}
  for i = 1, #points - 1 do
    fewer[i] = add(scale(points[i], 1 - share), points[i + 1], share)
  end
  local position, derivative = model.bezier(fewer, share)
  return position, scale(derivative, (#points - 1) / (#points - 2))
end

function model.polylineLength(points)
  local total = 0
  for i = 2, #points do
    total = total + model.apart(points[i], points[i - 1])
  end
  return total
end

function model.polyline(points, share)
  local left = share * model.polylineLength(points)
  for i = 2, #points do
    local piece = add(points[i], points[i - 1], -1)
    if left < length(piece) then return add(points[i - 1], unit(piece), left) end
    left = left - length(piece)
  end
  return points[#points]
end

-- The piece of a centripetal Catmull-Rom curve from b to c, by Barry and Goldman's pyramid.
function model.catmullRom(a, b, c, d, share)
  local t1 = math.sqrt(model.apart(a, b))
  local t2 = t1 + math.sqrt(model.apart(b, c))
  local t3, t = t2 + math.sqrt(model.apart(c, d)), t1 + (t2 - t1) * share
  local function mix(p, q, from, to) return add(p, add(q, p, -1), (t - from) / (to - from)) end
  local ab, bc, cd = mix(a, b, 0, t1), mix(b, c, t1, t2), mix(c, d, t2, t3)
  return mix(mix(ab, bc, 0, t2), mix(bc, cd, t1, t3), t1, t2)
end

local function undoRotation(q, v)
  if not q then return v end
  local twice = scale(cross(v, q), 2)
  return add(add(v, twice, q.w), cross(twice, q))
end

local function randomRotation(random, flat)
  local axis, half = flat and UP or unit(random.vector(1)), random.number(0, math.pi)
  local rotation = scale(axis, math.sin(half))
  rotation.w = math.cos(half)
  return rotation
end

local function roundedBoxDistance(shape, p)
  local size = shape.size or ZERO
  local x, y, z = math.abs(p.x) - size.x / 2, math.abs(p.y) - size.y / 2, math.abs(p.z) - size.z / 2
  local outside = math.sqrt(math.max(x, 0) ^ 2 + math.max(y, 0) ^ 2 + math.max(z, 0) ^ 2)
  return (outside > 0 and outside or math.max(x, y, z)) - (shape.radius or 0)
end

-- Where a target is, and the way that its path leads.
function model.place(target, time)
  local options, route = target.options, target.route
  local clock = math.max(time - (options.start or 0), 0) * (options.rate or 1)
  if not route then return add(options.position, options.velocity or ZERO, clock) end
  local share = options.loop and clock / route.seconds % 1 or math.min(clock / route.seconds, 1)
  local position, heading = model[route.form == "Line" and "polyline" or "bezier"](route.points, share)
  return add(options.position, position), heading
end

-- From a point to a target's surface, negative inside; and the nearest part.
function model.distance(target, point, time)
  local options, position, heading = target.options, model.place(target, time)
  local p = undoRotation(options.rotation, add(point, position, -1))
  if options.nose then
    local forward = unit(heading)
    local right = unit(cross(UP, forward))
    p = vector(dot(p, right), dot(p, cross(forward, right)), dot(p, forward))
  end
  if not options.parts then return roundedBoxDistance(options, p) end
  local least, nearest = math.huge, nil
  for i, part in ipairs(options.parts) do
    local distance = roundedBoxDistance(part, undoRotation(part.rotation, add(p, part.position, -1)))
    if distance < least then
      least, nearest = distance, i
    end
  end
  return least, nearest
end

function model.randomPoint(random, reach, flat)
  local point = random.vector(reach)
  if flat then point.y = 0 end
  return point
end

-- A sphere, a box, a rounded box or a capsule, at least 1 thick.
local function randomShape(random)
  local radius, size = random.number(0.5, 1), add(vector(2, 2, 2), random.vector(1))
  return random.pick {
    { radius = radius },
    { size = size },
    { size = size, radius = radius / 2 },
    { size = vector(0, 0, size.z), radius = radius },
  }
end

-- `options` are for AddTarget, and `route` describes the path to go with them.
-- The motion is "still", "straight", "Line" or "Bezier".
function model.randomTarget(random, motion, reach, flat)
  local options, route = randomShape(random), nil
  if random.integer(1, 4) == 1 then
    options = { parts = { randomShape(random), randomShape(random), randomShape(random) } }
    for _, part in ipairs(options.parts) do
      part.position, part.rotation = model.randomPoint(random, 1.5, flat), randomRotation(random, flat)
    end
  end
  options.position, options.rotation = model.randomPoint(random, reach, flat), randomRotation(random, flat)
  if motion == "straight" then options.velocity = model.randomPoint(random, 4, flat) end
  if motion == "Line" or motion == "Bezier" then
    route = { form = motion, points = {}, seconds = random.number(1.5, 4) }
    for i = 1, random.integer(3, 4) do
      route.points[i] = model.randomPoint(random, 5, flat)
    end
    options.start, options.rate = random.number(-1, 0.5), random.number(0.5, 1.5)
    if motion == "Bezier" and random.integer(1, 3) > 1 then
      options.nose, options.rotation = vector(0, 0, 1), nil
    end
  end
  return { options = options, route = route }
end

local function heldSpeed(kind, velocity)
  local speed = length(velocity)
  return scale(velocity, math.min(math.max(speed, kind.minSpeed or 0), kind.maxSpeed or math.huge) / speed)
end

-- The midpoint rule, for a bullet that never stops. Returns the position, the velocity and the distance flown.
function model.fly(kind, position, velocity, seconds, steps)
  local function push(v)
    local force = add(kind.gravity or ZERO, v, (kind.acceleration or 0) / length(v) - (kind.drag or 0))
    return add(force, cross(kind.angularVelocity or ZERO, v), math.pi / 180)
  end
  local dt, flown = seconds / steps, 0
  velocity = heldSpeed(kind, velocity)
  for _ = 1, steps do
    local middle = heldSpeed(kind, add(velocity, push(velocity), dt / 2))
    position, flown = add(position, middle, dt), flown + length(middle) * dt
    velocity = heldSpeed(kind, add(velocity, push(middle), dt))
  end
  return position, velocity, flown
end

return model
