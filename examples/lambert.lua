-- A table top lit by Lambert's law. Draws the curve to the SVG file that the first argument names.
local ricochet, Sketch = require "ricochet", require "ricochet.sketch"
local Vector3, Quaternion = ricochet.Vector3, ricochet.Quaternion

local lamp, SHADES = Vector3(-1, 1.5, 0), " .:-=+*#%@"
for z = 2, -2, -0.5 do
  local row = {}
  for x = -5, 5, 0.25 do
    local shade = 1 + math.floor(Vector3.Lambert(Vector3.up, lamp - Vector3(x, 0, z)) * (#SHADES - 1) + 0.5)
    row[#row + 1] = SHADES:sub(shade, shade)
  end
  print(table.concat(row))
end

local picture, curve =
  Sketch.New { title = "Brightness in percent (y) as the light tilts from the normal, in degrees (x)" }, {}
for degrees = -120, 120, 2 do
  local brightness = Vector3.Lambert(Vector3.up, Quaternion.Euler(0, 0, degrees) * Vector3.up)
  curve[#curve + 1] = Vector3(degrees, 100 * brightness, 0)
  if degrees % 30 == 0 and degrees >= 0 and degrees <= 90 then
    picture:Point(curve[#curve], { label = ("%.0f%%"):format(100 * brightness), color = "orangered" })
  end
end
picture:Path(curve, { color = "royalblue" }):Save(arg[1] or "lambert.svg")
