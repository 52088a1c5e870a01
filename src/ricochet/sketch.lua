--- Pictures of vectors, paths and arenas, as SVG.
local ricochet, svg, walls = require "ricochet", require "ricochet.sketch.svg", require "ricochet.sketch.walls"
local outline = require "ricochet.sketch.outline"
local Vector2, Vector3 = ricochet.Vector2, ricochet.Vector3

---@class SketchStyle
---@field label (string|number)?
---@field color string? a CSS name or #rrggbb
---@field dashed boolean?
---@field rotation Quaternion? of a box

--- One thing to draw.
---@class SketchMark: SketchStyle
---@field shape "arrow"|"point"|"path"|"circle"|"box"|"wall"|"bullet"|"caption"
---@field points (Vector3|Vector2)[]
---@field label (string|false)?
---@field radius number? of a circle, or of a box's corners
---@field crowd string? the sort of thing in an arena. Where there are many, none has a label
---@field direction (Vector3|Vector2)? of a bullet, or of the inside of a wall
---@field halfEdges Vector3[]? of a box, whose one point is its centre
---@field parts SketchMark[]? that a caption stands above

---@class Sketch
---@field private marks SketchMark[]
---@field private enclosures ArenaWall[][]
---@field private options { plane: string?, title: string?, min: Vector3?, max: Vector3? }
local Sketch = {}
Sketch.__index = Sketch

local LARGEST, MOST_LABELS = 1e100, 24

--- Raises an error that blames the caller of the public function.
---@param valid any
---@param what string
---@param why string
---@param depth integer? calls between here and the public function
local function check(valid, what, why, depth)
  if not valid then error(("bad %s (%s)"):format(what, why), 3 + (depth or 1)) end
end

---@param value any
---@param what string
---@return Vector3
local function checkVector(value, what)
  local ok, v = pcall(Vector3.Clone, value)
  check(ok, what, "Vector3 expected, got " .. type(value))
  check(v.magnitude < LARGEST, what, "finite vector expected, got " .. tostring(v))
  return v
end

---@param options any
---@param known table<string, boolean>
---@param what string
---@param depth integer
local function checkKeys(options, known, what, depth)
  check(type(options) == "table", what, "table expected, got " .. type(options), depth)
  for key in pairs(options) do
    check(known[key], what, ("unknown option '%s'"):format(tostring(key)), depth)
  end
end

--- As `tostring`, but a number has a point whatever the locale.
---@param value any
---@return string
local function textOf(value)
  return type(value) == "number" and (tostring(value):gsub("[^%w+-]+", ".")) or tostring(value)
end

---@param style any
---@param shape string
---@param points Vector3[]
---@return SketchMark
local function newMark(style, shape, points)
  if type(style) ~= "table" then style = { label = style } end
  checkKeys(style, { label = true, color = true, dashed = true, rotation = shape == "box" }, "style", 2)
  local color = style.color
  check(color == nil or type(color) == "string" and color:match "^#?%w+$", "color", "a CSS name or #rrggbb expected")
  local label = style.label ~= nil and textOf(style.label) or nil
  return { shape = shape, points = points, label = label, color = color, dashed = style.dashed }
end

---@param options { plane: "XZ"|"XY"|nil, title: string?, min: VectorLike?, max: VectorLike? }?
---@return Sketch
function Sketch.New(options)
  options = options or {}
  checkKeys(options, { plane = true, title = true, min = true, max = true }, "options", 1)
  local plane = options.plane and tostring(options.plane):upper()
  check(plane == nil or plane == "XZ" or plane == "XY", "plane", '"XZ" or "XY" expected', 0)
  local title = options.title and textOf(options.title)
  local kept = { plane = plane, title = title }
  if options.min ~= nil or options.max ~= nil then
    kept.min, kept.max = checkVector(options.min, "min"), checkVector(options.max, "max")
    check(math.min((kept.max - kept.min):Get()) >= 0, "max", "it is less than min", 0)
  end
  return setmetatable({ marks = {}, enclosures = {}, options = kept }, Sketch)
end

---@private
---@param mark SketchMark
---@return Sketch self
function Sketch:add(mark)
  self.marks[#self.marks + 1] = mark
  return self
end

---@param origin VectorLike
---@param vector VectorLike
---@param style (SketchStyle|string)?
---@return Sketch self
function Sketch:Arrow(origin, vector, style)
  local from = checkVector(origin, "origin")
  return self:add(newMark(style, "arrow", { from, from + checkVector(vector, "vector") }))
end

---@param position VectorLike
---@param style (SketchStyle|string)?
---@return Sketch self
function Sketch:Point(position, style)
  local point = checkVector(position, "position")
  return self:add(newMark(style, "point", { point }))
end

---@param points VectorLike[]|Path
---@param style (SketchStyle|string)?
---@return Sketch self
function Sketch:Path(points, style)
  if getmetatable(points) == ricochet.Path then
    points = outline.ofPath(points --[[@as Path]], Vector3.zero)
  end
  check(type(points) == "table" and rawget(points, "x") == nil, "points", "list of vectors expected", 0)
  local copies = {}
  for i, point in ipairs(points) do
    copies[i] = checkVector(point, "point " .. i)
  end
  return #copies > 0 and self:add(newMark(style, "path", copies)) or self
end

---@param center VectorLike
---@param radius number
---@param style (SketchStyle|string)?
---@return Sketch self
function Sketch:Circle(center, radius, style)
  check(
    type(radius) == "number" and radius >= 0 and radius < LARGEST,
    "radius",
    "finite number of 0 or more expected",
    0
  )
  local mark = newMark(style, "circle", { checkVector(center, "center") })
  mark.radius = radius
  return self:add(mark)
end

---@param center VectorLike
---@param size VectorLike
---@param style any a SketchStyle, a label or a rotation
---@return Sketch self
function Sketch:Box(center, size, style)
  if getmetatable(style) == ricochet.Quaternion then style = { rotation = style } end -- as AddObstacle takes it
  local half, mark = checkVector(size, "size") / 2, newMark(style, "box", { checkVector(center, "center") })
  local given = type(style) == "table" and style.rotation or ricochet.Quaternion.identity
  local ok, rotation = pcall(ricochet.Quaternion.Normalize, given)
  check(ok, "rotation", "Quaternion expected, got " .. type(given), 0)
  mark.halfEdges = { Vector3(half.x, 0, 0), Vector3(0, half.y, 0), Vector3(0, 0, half.z) }
  for _, edge in ipairs(mark.halfEdges) do
    checkVector(edge:Mul(rotation), "rotation")
  end
  return self:add(mark)
end

---@private
---@param shape ArenaTarget|ArenaPart
---@param center Vector3
---@param rotation Quaternion
---@param style SketchStyle
---@param crowd string
---@return SketchMark
function Sketch:addShape(shape, center, rotation, style, crowd)
  style.rotation = shape.size and rotation
  if shape.size then
    self:Box(center, shape.size, style)
  else
    self:Circle(center, shape.radius, style)
  end
  local mark = self.marks[#self.marks]
  mark.radius, mark.crowd = shape.radius, crowd
  return mark
end

---@private
---@param target ArenaTarget
function Sketch:addTarget(target)
  local color, crowd = target.solid and "sienna" or "teal", target.solid and "solids" or "targets"
  local label = type(target.data) == "string" and target.data or nil
  if not target.parts then
    self:addShape(target, target.position, target.rotation, { label = label, color = color }, crowd)
    return
  end
  local parts = {}
  for i, part in ipairs(target.parts) do
    local center = target.position + target.rotation * part.position
    parts[i] = self:addShape(part, center, target.rotation * part.rotation, { color = color }, crowd)
  end
  self:add { shape = "caption", points = {}, parts = parts, label = label, color = color, crowd = crowd }
end

--- Draws the arena as it is now. A target whose data is a string has that as its label.
---@param arena Arena
---@return Sketch self
function Sketch:Arena(arena)
  check(getmetatable(arena) == ricochet.Arena, "arena", "Arena expected, got " .. type(arena), 0)
  local planes = {}
  for _, wall in ipairs(arena:Walls()) do
    if wall.normal then
      planes[#planes + 1] = wall
    else
      local style = { label = wall.name, color = svg.WALL_COLOR }
      self:addShape(wall --[[@as ArenaPart]], wall.center, wall.rotation, style, "obstacles")
    end
  end
  self.enclosures[#self.enclosures + 1] = planes
  local drawn = {}
  for _, target in ipairs(arena:Targets()) do
    if target.path and not drawn[target.path] then -- a school's path is drawn once
      drawn[target.path] = true
      self:Path(outline.ofPath(target.path, target.offset), { color = "lightseagreen", dashed = true })
    end
    self:addTarget(target)
  end
  for id, x, y, z, vx, vy, vz in arena:Bullets() do
    local points, radius = { Vector3(x, y, z) }, assert(arena:Kind(id)).radius
    self:add { shape = "bullet", points = points, direction = Vector3(vx, vy, vz), radius = radius, color = "crimson" }
  end
  return self
end

--- XZ, unless the crop, the walls or, failing those, all the marks keep to an XY plane.
---@private
---@return "y"|"z"
function Sketch:upwardAxis()
  if self.options.plane then return self.options.plane == "XY" and "y" or "z" end
  local crop = self.options.min and self.options.max - self.options.min
  if crop and (crop.y == 0) ~= (crop.z == 0) then return crop.z == 0 and "y" or "z" end
  local spread = Vector3()
  ---@param v Vector3
  local function include(v) spread = Vector3.Max(spread, Vector3.Max(v, -v)) end
  for _, planes in ipairs(self.enclosures) do
    for _, wall in ipairs(planes) do
      include(wall.normal)
    end
  end
  for _, mark in ipairs(spread.y == 0 and self.marks or {}) do
    for _, point in ipairs(mark.points) do
      include(Vector3.Clone(point):Sub(self.marks[1].points[1]))
    end
  end
  return spread.z == 0 and spread.y > 0 and "y" or "z"
end

---@param mark SketchMark
---@param up "y"|"z"
---@return SketchMark
local function flatten(mark, up)
  local function project(vectors)
    local flat = {}
    for i, v in ipairs(vectors) do
      flat[i] = Vector2(v.x, v[up])
    end
    return flat
  end
  local points = project(mark.points)
  local flat = { points = points, direction = project({ mark.direction })[1] }
  if mark.halfEdges then
    flat.points, flat.radius = outline.ofBox(points[1], project(mark.halfEdges), mark.radius or 0), 0
  end
  for i, part in ipairs(mark.parts or {}) do
    local seen = flatten(part, up)
    points[2 * i - 1], points[2 * i] = svg.extent(seen.points, seen.radius)
  end
  return setmetatable(flat, { __index = mark })
end

--- The names of a thousand tiles would hide the map.
---@param marks SketchMark[]
local function dropCrowdedLabels(marks)
  local counts = {}
  for _, mark in ipairs(marks) do
    if mark.crowd and mark.label then counts[mark.crowd] = (counts[mark.crowd] or 0) + 1 end
  end
  for _, mark in ipairs(marks) do
    mark.label = (counts[mark.crowd] or 0) <= MOST_LABELS and mark.label
  end
end

---@return string svg
function Sketch:Svg()
  local up, flat, enclosures = self:upwardAxis(), {}, {}
  local min, max, low, high = self.options.min, self.options.max, nil, nil
  if min and max then low, high = svg.crop(Vector2(min.x, min[up]), Vector2(max.x, max[up])) end
  for _, mark in ipairs(self.marks) do
    local seen = flatten(mark, up)
    if not (low and high) or svg.shows(seen, low, high) then flat[#flat + 1] = seen end
  end
  dropCrowdedLabels(flat)
  -- Walls are endless, so only their corners count towards the picture's bounds.
  local anchors = {}
  for i, planes in ipairs(self.enclosures) do
    enclosures[i] = walls.lines(planes, up)
    walls.addAnchors(enclosures[i], anchors)
  end
  if not (low and high) then
    low, high = svg.bounds(flat, anchors)
  end
  for _, lines in ipairs(enclosures) do
    walls.addMarks(lines, low, high, flat)
  end
  return svg.render(flat, low, high, up, self.options.title, min ~= nil)
end

---@param path string
---@return string path
function Sketch:Save(path)
  check(type(path) == "string", "path", "string expected, got " .. type(path), 0)
  local text = self:Svg()
  local file, why = io.open(path, "wb")
  if not file then error("cannot write " .. why, 2) end
  local written, whyNotWritten = file:write(text)
  local closed, whyNotClosed = file:close()
  if not (written and closed) then error(("cannot write %s: %s"):format(path, whyNotWritten or whyNotClosed), 2) end
  return path
end

return Sketch
