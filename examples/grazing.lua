-- A shot that grazes a side wall: reflecting in the tilted normal loses it, and ReflectBullet keeps it.
-- Draws both to the SVG file that the first argument names.
local ricochet, Sketch = require "ricochet", require "ricochet.sketch"
local Vector3 = ricochet.Vector3

local heading = ricochet.Quaternion.Euler(0, -5, 0) * Vector3.forward
local tilted = Vector3.Reflect(heading, Vector3(1, 0, 0.1)).normalized
local bullet = { Dir = heading, bulletObjLength = 0, o_Transform = { position = Vector3.zero } }
ricochet.ReflectBullet(bullet, { transform = { name = "LeftWall" } })

local picture = Sketch.New { title = "The same shot, 5 degrees off the left wall" }
for i, case in ipairs { { "tilted normal", tilted }, { "ReflectBullet", bullet.Dir } } do
  local contact, kept = Vector3(12 * (i - 1), 0, 0), case[2].x > 0
  local verdict = ("%s: %s"):format(case[1], kept and "kept" or "lost")
  print(verdict)
  picture
    :Box(contact + Vector3(-2, 0, 1), Vector3(4, 0, 16), { label = "outside", color = "slategray" })
    :Arrow(contact - heading * 7, heading * 7, { label = "shot", color = "royalblue" })
    :Arrow(contact, case[2] * 8, { label = verdict, color = kept and "green" or "crimson" })
end
picture:Save(arg[1] or "grazing.svg")
