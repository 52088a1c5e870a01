--- Turns a sketch's flattened marks into SVG text.
local ricochet = require "ricochet"
local Vector2 = ricochet.Vector2
local svg = { WALL_COLOR = "#475569" }

local LONG_SIDE, FONT_SIZE, LEAST_FONT_SIZE, SMALL_BOX = 640, 13, 8, 24
local PALETTE = { "#2563eb", "#16a34a", "#ea580c", "#9333ea", "#db2777", "#0891b2" }
local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ["\t"] = " ", ["\n"] = " ", ["\r"] = " " }
local REPLACEMENT = "\239\191\189"

-- The byte sequences that are characters to XML, beyond ASCII.
local CHARACTERS = {
  "^[\194-\223][\128-\191]",
  "^\224[\160-\191][\128-\191]",
  "^[\225-\236\238][\128-\191][\128-\191]",
  "^\237[\128-\159][\128-\191]",
  "^\239[\128-\190][\128-\191]",
  "^\239\191[\128-\189]",
  "^\240[\144-\191][\128-\191][\128-\191]",
  "^[\241-\243][\128-\191][\128-\191][\128-\191]",
  "^\244[\128-\143][\128-\191][\128-\191]",
}

--- One byte that is not a character would make a browser refuse the whole picture.
---@param text string
---@return string
local function escape(text)
  text = text:gsub("[\128-\255][\128-\191]*", function(bytes)
    for _, pattern in ipairs(CHARACTERS) do
      local character = bytes:match(pattern)
      if character then return character .. REPLACEMENT:rep(#bytes - #character) end
    end
    return REPLACEMENT
  end)
  return (text:gsub("[^ -$%%'-;=?-~\128-\255]", function(byte) return ENTITIES[byte] or REPLACEMENT end))
end

--- With a point, whatever the locale.
---@param pattern string
---@param n number
---@return string
local function formatNumber(pattern, n) return (pattern:format(n):gsub("[^%w+-]+", ".")) end

--- To a tenth of a pixel.
---@param n number
---@return string
local function pixels(n) return formatNumber("%.1f", n) end

--- The corners of the box that holds some points, each with a radius.
---@param points Vector2[]
---@param radius number?
---@return Vector2 low, Vector2 high
local function extent(points, radius)
  local low, high, reach = Vector2.positiveInfinity, Vector2.negativeInfinity, Vector2.one * (radius or 0)
  for _, point in ipairs(points) do
    low, high = Vector2.Min(low, point - reach), Vector2.Max(high, point + reach)
  end
  return low, high
end
svg.extent = extent

--- Whether a mark is in a crop. A tile that only borders it is not.
---@param mark SketchMark
---@param low Vector2
---@param high Vector2
---@return boolean
function svg.shows(mark, low, high)
  local first, last = extent(mark.points, mark.radius)
  local overlap = math.min(math.min((last - low):Get()), (high - first):Get())
  return overlap > 0 or overlap == 0 and mark.shape ~= "box"
end

--- The corners of the picture: all the marks and anchors, and a margin.
---@param marks SketchMark[]
---@param anchors (Vector2|SketchLine)[]
---@return Vector2 low, Vector2 high
function svg.bounds(marks, anchors)
  local low, high = Vector2.positiveInfinity, Vector2.negativeInfinity
  local function include(point) low, high = Vector2.Min(low, point), Vector2.Max(high, point) end
  for _, mark in ipairs(marks) do
    local first, last = extent(mark.points, mark.radius)
    include(first)
    include(last)
  end
  for _, anchor in ipairs(anchors) do
    local middle = low.x <= high.x and (low + high) / 2 or Vector2.zero
    include(anchor.foot and anchor.foot + anchor.along * Vector2.Dot(middle, anchor.along) or anchor)
  end
  if low.x > high.x then include(Vector2.zero) end
  local size = high - low
  local longest = math.max(size.x, size.y, 1e-9 * high.magnitude)
  longest = longest > 1e-100 and longest or 2
  local margin = (Vector2.Max(size, Vector2.one * (longest / 5)) - size) / 2 + Vector2.one * (longest / 16)
  return low - margin, high + margin
end

--- The corners of a cropped picture: those given, unless they leave too little to see.
---@param low Vector2
---@param high Vector2
---@return Vector2 low, Vector2 high
function svg.crop(low, high)
  local size = high - low
  local least = math.max(math.max(size:Get()) / 50, 1e-9 * high.magnitude, 1e-100)
  if math.min(size:Get()) > least then return low, high end
  return svg.bounds({}, { low, high })
end

--- The picture as it is being written. Its coordinates are pixels, with y down.
---@class SketchPage
---@field shapes string[]
---@field labels string[]
---@field taken table<string, boolean> the small squares that hold text
---@field low Vector2
---@field high Vector2
local Page = {}
Page.__index = Page

---@param element "polyline"|"polygon"
---@param points Vector2[]
---@param attributes string
function Page:draw(element, points, attributes)
  local list = {}
  for i, point in ipairs(points) do
    list[i] = pixels(point.x) .. "," .. pixels(point.y)
  end
  table.insert(self.shapes, ('<%s points="%s" %s/>'):format(element, table.concat(list, " "), attributes))
end

---@param center Vector2
---@param radius number
---@param attributes string
function Page:circle(center, radius, attributes)
  table.insert(
    self.shapes,
    ('<circle cx="%s" cy="%s" r="%s" %s/>'):format(pixels(center.x), pixels(center.y), pixels(radius), attributes)
  )
end

--- Claims the squares under a line of text, unless any is taken.
---@param center Vector2
---@param half Vector2
---@return boolean
function Page:claim(center, half)
  local keys = {}
  for row = math.floor((center.y - half.y) / 5), math.floor((center.y + half.y) / 5) do
    for column = math.floor((center.x - half.x) / 5), math.floor((center.x + half.x) / 5) do
      keys[#keys + 1] = ("%d %d"):format(row, column)
      if self.taken[keys[#keys]] then return false end
    end
  end
  for _, key in ipairs(keys) do
    self.taken[key] = true
  end
  return true
end

--- The width of a text. It is a guess, since the font is the viewer's: capitals are wider, and CJK wider still.
---@param text string
---@return number
local function emsOf(text)
  local function count(pattern) return select(2, text:gsub(pattern, "")) end
  return 0.62 * count "[^\128-\191]" + 0.2 * count "[%u@%%mw]" + 0.5 * count "[\224-\255]"
end

--- Writes in the middle of what shows of a box, if the text fits. Above a tile, it would seem to name the next one.
---@param text string
---@param corners Vector2[]
---@param size Vector2 of the picture
---@param color string
---@return boolean written
function Page:writeInside(text, corners, size, color)
  local low, high = extent(corners)
  low, high = Vector2.Max(low, Vector2.zero), Vector2.Min(high, size)
  local center, room = (low + high) / 2, high - low - Vector2(4, 4)
  local font = math.floor(math.min(FONT_SIZE, room.x / math.max(emsOf(text), 1), room.y))
  if font < LEAST_FONT_SIZE or not self:claim(center, Vector2(emsOf(text) / 2 - 0.3, 0.3) * font) then return false end
  local element = '<text x="%s" y="%s" fill="%s" font-size="%d">%s</text>'
  table.insert(self.labels, element:format(pixels(center.x), pixels(center.y + 0.35 * font), color, font, escape(text)))
  return true
end

--- Writes beside a point, a little above or below if other text is there, and grows the page to fit.
---@param text string
---@param at Vector2
---@param side Vector2 the way from the point to the text
---@param color string
function Page:write(text, at, side, color)
  local half = Vector2(emsOf(text) / 2, 0.45) * FONT_SIZE
  local wanted = at + Vector2.Scale(side / math.max(math.abs(side.x), math.abs(side.y), 1e-9), half + Vector2(5, 6))
  local center = wanted
  for _, rows in ipairs { 0, -1, 1, -2, 2, 0 } do
    center = wanted + Vector2(0, 1.3 * FONT_SIZE * rows)
    if self:claim(center, half) then break end
  end
  self.low, self.high = Vector2.Min(self.low, center - half), Vector2.Max(self.high, center + half)
  local element = '<text x="%s" y="%s" fill="%s">%s</text>'
  table.insert(self.labels, element:format(pixels(center.x), pixels(center.y + 0.35 * FONT_SIZE), color, escape(text)))
end

local ABOVE, BELOW = Vector2(0, -1), Vector2(0, 1)

--- How one mark is drawn: its attributes as a line and as ever darker areas, and its measures.
---@alias SketchPaint { line: string, tint: string, shade: string, solid: string, radius: number, direction: Vector2 }

--- Each draws one shape from its points in pixels, and returns where its label goes and on which side.
---@type table<string, fun(page: SketchPage, p: Vector2[], paint: SketchPaint): Vector2, Vector2>
local PAINTERS = {
  arrow = function(page, p, paint)
    local way = (p[2] - p[1]).normalized
    local neck, barb = p[2] - way * math.min(11, p[1]:Distance(p[2])), way:Perpendicular() * 4.5
    page:draw("polyline", { p[1], neck }, paint.line)
    page:draw("polygon", { p[2], neck + barb, neck - barb }, paint.solid)
    return (p[1] + p[2]) / 2, way:Perpendicular() * (way.x > 0 and -1 or 1)
  end,
  point = function(page, p, paint)
    page:circle(p[1], 4, paint.solid)
    return p[1], ABOVE
  end,
  path = function(page, p, paint)
    page:draw("polyline", p, paint.line)
    return p[#p], p[#p] - p[math.max(1, #p - 1)]
  end,
  circle = function(page, p, paint)
    page:circle(p[1], math.max(paint.radius, 1.5), paint.tint)
    return p[1] + ABOVE * paint.radius, ABOVE
  end,
  box = function(page, p, paint)
    local low, high = extent(p)
    -- Outlines would turn a map of small tiles into noise.
    local small = low:Distance(high) < SMALL_BOX
    page:draw("polygon", p, small and paint.shade or paint.tint)
    return Vector2((low.x + high.x) / 2, low.y), ABOVE
  end,
  caption = function(_, p)
    local low, high = extent(p)
    return Vector2((low.x + high.x) / 2, low.y), ABOVE
  end,
  wall = function(page, p, paint)
    page:draw("polyline", p, paint.line .. ' stroke-width="4"')
    return (p[1] + p[2]) / 2, -paint.direction
  end,
  bullet = function(page, p, paint)
    page:draw("polyline", { p[1], p[1] - paint.direction * (paint.radius + 12) }, paint.line .. ' opacity="0.4"')
    page:circle(p[1], math.max(paint.radius, 2.5), paint.solid)
    return p[1], ABOVE
  end,
}

--- Rules the page at a round interval, and numbers the lines.
---@param page SketchPage
---@param place fun(point: Vector2): Vector2
---@param low Vector2
---@param high Vector2
---@param up string
local function rule(page, place, low, high, up)
  local rough = math.max((high - low):Get()) / 10
  local unit = 10 ^ math.floor(ricochet.Mathf.Log10(rough))
  local step = unit * (rough > 5 * unit and 10 or rough > 2 * unit and 5 or 2)
  for _, axis in ipairs { "x", "y" } do
    local side = axis == "x" and BELOW or Vector2.left
    for i = math.ceil(low[axis] / step), math.floor(high[axis] / step) do
      local from, to = low:Clone(), high:Clone()
      from[axis], to[axis] = i * step, i * step
      page:draw("polyline", { place(from), place(to) }, 'stroke="#e2e8f0" stroke-width="1"')
      page:write(formatNumber("%.12g", i * step + 0), place(from) + side * 3, side, "#64748b")
    end
  end
  page:write("x", place(Vector2(high.x, low.y)), Vector2.right, "#0f172a")
  page:write(up, place(Vector2(low.x, high.y)), ABOVE, "#0f172a")
end

---@param marks SketchMark[]
---@param low Vector2
---@param high Vector2
---@param up string the name of the axis that points up the page
---@param title string?
---@param crops boolean whether marks may reach beyond the corners
---@return string
function svg.render(marks, low, high, up, title, crops)
  local zoom = LONG_SIDE / math.max((high - low):Get())
  local function place(point) return Vector2(point.x - low.x, high.y - point.y) * zoom end
  local size = (high - low) * zoom
  local page = setmetatable({ shapes = {}, labels = {}, taken = {}, low = Vector2.zero, high = size }, Page)
  rule(page, place, low, high, up)
  if title then page:write(title, Vector2(size.x / 2, -6), ABOVE, "#0f172a") end

  for i, mark in ipairs(marks) do
    local color = mark.color or mark.shape == "wall" and svg.WALL_COLOR or PALETTE[(i - 1) % #PALETTE + 1]
    local line = ('stroke="%s"%s'):format(color, mark.dashed and ' stroke-dasharray="6 5"' or "")
    local solid = ('fill="%s"'):format(color)
    local points = {}
    for k, point in ipairs(mark.points) do
      points[k] = place(point)
    end
    local paint = {
      line = line .. ' fill="none"',
      solid = solid .. ' stroke="none"',
      tint = ('%s %s fill-opacity="0.15"'):format(line, solid),
      shade = ('%s %s fill-opacity="0.55" stroke-width="0.4"'):format(line, solid),
      radius = (mark.radius or 0) * zoom,
      direction = Vector2.Scale(mark.direction or Vector2.zero, Vector2(1, -1)).normalized,
    }
    local at, side = PAINTERS[mark.shape](page, points, paint)
    local label = mark.label
    if label and not (mark.shape == "box" and page:writeInside(label, points, size, color)) then
      page:write(label, Vector2.Max(Vector2.zero, Vector2.Min(at, size)), side, color)
    end
  end

  if crops then
    local clip = '<clipPath id="crop"><rect width="%s" height="%s"/></clipPath><g clip-path="url(#crop)">'
    table.insert(page.shapes, 1, clip:format(pixels(size.x), pixels(size.y)))
    table.insert(page.shapes, "</g>")
  end
  local corner, whole = page.low - Vector2(10, 10), page.high - page.low + Vector2(20, 20)
  local x, y, width, height = pixels(corner.x), pixels(corner.y), pixels(whole.x), pixels(whole.y)
  return table.concat({
    ('<svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" viewBox="%s %s %s %s">'):format(
      width,
      height,
      x,
      y,
      width,
      height
    ),
    ('<rect x="%s" y="%s" width="%s" height="%s" fill="white"/>'):format(x, y, width, height),
    '<g stroke="black" stroke-width="2" stroke-linejoin="round" stroke-linecap="round">',
    table.concat(page.shapes, "\n"),
    ('</g>\n<g font-family="sans-serif" font-size="%d" text-anchor="middle"'):format(FONT_SIZE)
      .. ' stroke="white" stroke-width="3" stroke-linejoin="round" paint-order="stroke">',
    table.concat(page.labels, "\n"),
    "</g>\n</svg>\n",
  }, "\n")
end

return svg
