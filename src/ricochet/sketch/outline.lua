--- Turns boxes, sharp or rounded, and paths into lists of points.
local ricochet = require "ricochet"
local Vector2, Mathf = ricochet.Vector2, ricochet.Mathf
local outline = {}

local DEGREES_A_SEGMENT, PATH_SEGMENTS, MOST_HALVINGS = 15, 64, 10

--- Adds the arc about a corner, between the outward normals of two edges.
---@param points Vector2[]
---@param corner Vector2
---@param radius number
---@param from number the heading of the edge before, in degrees
---@param to number
local function addArc(points, corner, radius, from, to)
  local segments = math.max(1, math.ceil((to - from) / DEGREES_A_SEGMENT))
  for i = 0, segments do
    local angle = Mathf.Lerp(from, to, i / segments) * Mathf.Deg2Rad
    points[#points + 1] = corner + Vector2(Mathf.Sin(angle), -Mathf.Cos(angle)) * radius
  end
end

--- The box as it is seen on a plane. It goes along the box's edges in order of angle, there and back.
---@param center Vector2
---@param halfEdges Vector2[]
---@param radius number
---@return Vector2[]
function outline.ofBox(center, halfEdges, radius)
  local function heading(edge) return Vector2.Angle(Vector2.right, edge) end
  local corner, points = center, {}
  for _, edge in ipairs(halfEdges) do
    if edge.y < 0 or edge.y == 0 and edge.x < 0 then edge:Mul(-1) end
    corner = corner - edge
  end
  table.sort(halfEdges, function(a, b) return heading(a) < heading(b) end)
  for i = 0, 5 do
    local edge, half = halfEdges[i % 3 + 1], math.floor(i / 3)
    corner = corner + edge * (half == 0 and 2 or -2)
    if radius > 0 then
      local nextHeading = heading(halfEdges[(i + 1) % 3 + 1]) + 180 * math.floor((i + 1) / 3)
      addArc(points, corner, radius, heading(edge) + 180 * half, nextHeading)
    else
      points[#points + 1] = corner
    end
  end
  return points
end

--- Even samples would cut a zigzag's corners, so a segment is halved until the path runs along it at both ends.
---@param path Path
---@param offset Vector3
---@return Vector3[]
function outline.ofPath(path, offset)
  local start, reach = path:Position(0), path.length / 1000
  for i = 1, PATH_SEGMENTS do
    reach = math.max(reach, start:Distance(path:Position(path.duration * i / PATH_SEGMENTS)))
  end
  local points = { start + offset }
  local function addSegment(from, to, halvings)
    local chord = path:Position(to) - path:Position(from)
    local function strays(time) return chord:Distance(path:Velocity(time) * (to - from)) > reach / 300 end
    if halvings < MOST_HALVINGS and (strays(from) or strays(to)) then
      addSegment(from, (from + to) / 2, halvings + 1)
      addSegment((from + to) / 2, to, halvings + 1)
    else
      points[#points + 1] = path:Position(to) + offset
    end
  end
  for i = 1, PATH_SEGMENTS do
    addSegment(path.duration * (i - 1) / PATH_SEGMENTS, path.duration * i / PATH_SEGMENTS, 0)
  end
  return points
end

return outline
