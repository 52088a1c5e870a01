--- Cuts an arena's endless walls down to the stretches that a sketch shows.
local Vector2 = require("ricochet").Vector2
local walls = {}

--- The points `foot + along * t` for t from `first` to `last`.
---@class SketchLine
---@field name string
---@field foot Vector2
---@field along Vector2
---@field normal Vector2
---@field first number
---@field last number

--- Keeps the part of a line that is on the inner side of another.
---@param line SketchLine
---@param point Vector2
---@param normal Vector2
local function clip(line, point, normal)
  local rate, gap = Vector2.Dot(line.along, normal), Vector2.Dot(line.foot - point, normal)
  if rate > 1e-12 then
    line.first = math.max(line.first, -gap / rate)
  elseif rate < -1e-12 then
    line.last = math.min(line.last, -gap / rate)
  elseif gap < -1e-9 * point.magnitude then
    line.first = math.huge
  end
end

--- The point nearest the origin that is between the walls parallel to the picture, such as floors.
---@param planes ArenaWall[]
---@param depth "y"|"z"
---@return number
local function depthOfCut(planes, depth)
  local low, high = -math.huge, math.huge
  for _, wall in ipairs(planes) do
    if wall.normal[depth] == 1 then low = math.max(low, wall.point[depth]) end
    if wall.normal[depth] == -1 then high = math.min(high, wall.point[depth]) end
  end
  return math.max(low, math.min(high, 0))
end

--- Where the walls cross the plane of the picture, less what other walls shut out.
---@param planes ArenaWall[]
---@param up "y"|"z"
---@return SketchLine[]
function walls.lines(planes, up)
  local lines, depth = {}, up == "y" and "z" or "y"
  local cut = depthOfCut(planes, depth)
  for _, wall in ipairs(planes) do
    local shadow = Vector2(wall.normal.x, wall.normal[up])
    if shadow.magnitude > 1e-5 then
      local offset = wall.normal:Dot(wall.point) - wall.normal[depth] * cut
      local normal, foot = shadow.normalized, shadow * (offset / shadow.sqrMagnitude)
      lines[#lines + 1] = {
        name = wall.name,
        foot = foot,
        normal = normal,
        along = normal:Perpendicular(),
        first = -math.huge,
        last = math.huge,
      }
    end
  end
  for _, line in ipairs(lines) do
    for _, other in ipairs(lines) do
      clip(line, other.foot, other.normal)
    end
  end
  return lines
end

--- Adds each wall's corners or, if it has none, the wall itself.
---@param lines SketchLine[]
---@param anchors (Vector2|SketchLine)[]
function walls.addAnchors(lines, anchors)
  for _, line in ipairs(lines) do
    if line.first == -math.huge and line.last == math.huge then anchors[#anchors + 1] = line end
    for _, t in ipairs { line.first, line.last } do
      if line.first <= line.last and math.abs(t) < math.huge then anchors[#anchors + 1] = line.foot + line.along * t end
    end
  end
end

---@param lines SketchLine[]
---@param low Vector2
---@param high Vector2
---@param marks SketchMark[]
function walls.addMarks(lines, low, high, marks)
  for _, line in ipairs(lines) do
    for _, side in ipairs { Vector2.right, Vector2.up } do
      clip(line, low, side)
      clip(line, high, -side)
    end
    if line.first < line.last then
      local ends = { line.foot + line.along * line.first, line.foot + line.along * line.last }
      marks[#marks + 1] = { shape = "wall", points = ends, direction = line.normal, label = line.name }
    end
  end
end

return walls
