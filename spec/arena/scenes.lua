-- Arenas and recorders that the arena's specs share.
local support = require "spec.support"
local ricochet = require "ricochet"
local V, Q, Arena = ricochet.Vector3, ricochet.Quaternion, ricochet.Arena
local scenes = {}

function scenes.room() return Arena.New { min = V.zero, max = V(10, 0, 10) } end

function scenes.ground()
  local arena = Arena.New()
  arena:AddWall("Ground", V.zero, V.up)
  return arena
end

-- Flat on z, with walls too far off to matter.
function scenes.screen() return Arena.New { min = V(-1e4, -1e4, 0), max = V(1e4, 1e4, 0) } end

-- Adds a target from spec/arena/model.lua.
function scenes.addModelled(arena, target)
  local route = target.route
  target.options.path = route and ricochet.Path[route.form](route.points, route.seconds)
  return arena:AddTarget(target.options)
end

-- With walls too far off to matter; flat on y if asked.
function scenes.field(flat)
  local corner = V(1e3, flat and 0 or 1e3, 1e3)
  return Arena.New { min = -corner, max = corner }
end

-- In frames, in long strides, and in steps of nothing.
function scenes.stepUnevenly(arena, random, time)
  while arena:Time() < time do
    arena:StepTo(math.min(time, arena:Time() + random.number(0, random.pick { 0, 0.001, 0.02, 0.02, 0.3 })))
  end
end

function scenes.stepAt(arena, hertz, seconds)
  local start = arena:Time()
  for frame = 1, hertz * seconds do
    arena:StepTo(start + frame / hertz)
  end
end

-- A row is the message, the method and its arguments.
function scenes.refusesEach(arena, rows)
  local before = arena:Checksum()
  for _, row in ipairs(rows) do
    support.refuses(row[1], arena[row[2]], arena, support.unpack(row, 3))
    assert(arena:Checksum() == before, "changed by: " .. row[1])
  end
end

-- Names the first difference, where assert.same would print both lists whole.
function scenes.sameLog(got, want, label)
  for i = 1, math.max(#got, #want) do
    if got[i] ~= want[i] then
      error(("%s, entry %d: got %s, want %s"):format(label, i, tostring(got[i]), tostring(want[i])), 2)
    end
  end
end

-- An event as a line of text that keeps every bit. It has no ids, which depend on what else was fired.
function scenes.describe(event)
  local words = { ("%.17g"):format(event.time) }
  for _, key in ipairs { "wall", "targetData", "part", "reason" } do
    words[#words + 1] = tostring(event[key])
  end
  for _, key in ipairs { "position", "velocity", "normal" } do
    if event[key] then words[#words + 1] = ("%.17g %.17g %.17g"):format(event[key]:Get()) end
  end
  return table.concat(words, " ")
end

function scenes.recorder()
  local events = {}
  return events, function(event) events[#events + 1] = event end
end

function scenes.column(events, key)
  local values = {}
  for i, event in ipairs(events) do
    values[i] = event[key]
  end
  return values
end

-- From a point to a box about the origin; negative inside.
function scenes.boxDistance(p, half)
  local x, y, z = math.abs(p.x) - half.x, math.abs(p.y) - half.y, math.abs(p.z) - half.z
  local outside = math.sqrt(math.max(x, 0) ^ 2 + math.max(y, 0) ^ 2 + math.max(z, 0) ^ 2)
  return outside > 0 and outside or math.max(x, y, z)
end

-- A closed arena of random planes and obstacles. Also returns how far a ball is from breaching one,
-- worked out here from the same numbers: negative once it has.
function scenes.convex(random, obstacleCount)
  local arena, normals, boxes = Arena.New(), {}, {}
  local corners = { V(1, 1, 1), V(1, -1, -1), V(-1, 1, -1), V(-1, -1, 1) } -- these four close it
  for i = 1, 4 + random.integer(0, 8) do
    local normal = V.Normalize(corners[i] and corners[i] + random.vector(0.3) or random.vector(1))
    normals[i] = normal
    arena:AddWall("wall" .. i, normal * -10, normal * random.number(0.1, 9))
  end
  for i = 1, obstacleCount do
    local box = {
      center = V.Clone(random.vector(8)),
      half = V.one * 1.51 + random.vector(1.5),
      rotation = Q.Euler(random.vector(180)),
    }
    boxes[i] = box
    arena:AddObstacle("box" .. i, box.center, box.half * 2, box.rotation)
  end
  return arena,
    function(point, radius)
      local least = math.huge
      for _, normal in ipairs(normals) do
        least = math.min(least, V.Dot(point, normal) + 10)
      end
      for _, box in ipairs(boxes) do
        local p, half = Q.Inverse(box.rotation) * (point - box.center), box.half
        least = math.min(least, scenes.boxDistance(p, half))
      end
      return least - radius
    end
end

function scenes.clearPoint(random, clearance, radius)
  while true do
    local point = V.Clone(random.vector(9))
    if clearance(point, radius) > 0 then return point end
  end
end

return scenes
