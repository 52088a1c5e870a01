-- Draws how a reflection is made, to the SVG file that the first argument names.
local ricochet, Sketch = require "ricochet", require "ricochet.sketch"
local Vector3 = ricochet.Vector3

local incoming, normal = Vector3(4, 0, -3), Vector3.forward
local reflected = Vector3.Reflect(incoming, normal)
print(("%s reflects to %s"):format(tostring(incoming), tostring(reflected)))

Sketch.New({ title = "Reflect(v, n) = v - 2 (v . n) n" })
  :Path({ Vector3(-5, 0, 0), Vector3(4, 0, 0) }, { color = "slategray" })
  :Arrow(-incoming, incoming, { label = "v", color = "royalblue" })
  :Arrow(Vector3.zero, incoming, { label = "v, carried on", color = "royalblue", dashed = true })
  :Arrow(Vector3.zero, normal, { label = "n", color = "green" })
  :Arrow(incoming, reflected - incoming, { label = "-2 (v . n) n", color = "green", dashed = true })
  :Arrow(Vector3.zero, reflected, { label = "reflected", color = "orangered" })
  :Save(arg[1] or "reflection.svg")
