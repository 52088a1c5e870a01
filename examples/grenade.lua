-- A grenade that loses speed at each bounce. Draws its arcs to the SVG file that the first argument names.
local ricochet, Sketch = require "ricochet", require "ricochet.sketch"
local Vector3 = ricochet.Vector3

local GRAVITY, BOUNCINESS = Vector3(0, -9.81, 0), 0.7
local from, throw = Vector3(0, 1.5, 0), Vector3(6, 7, 0)

-- One bounce needs no arena.
print(
  ("a fall at %s comes back at %s"):format(
    "(6, -8, 0)",
    tostring(Vector3.Bounce(Vector3(6, -8, 0), Vector3.up, BOUNCINESS))
  )
)

local arena, picture = ricochet.Arena.New(), Sketch.New { title = "A grenade with bounciness 0.7" }
arena:AddWall("Ground", Vector3.zero, Vector3.up)
local grenade = arena:Define {
  gravity = GRAVITY,
  bounciness = BOUNCINESS,
  onBounce = function(bounce)
    local speed = bounce.velocity.magnitude
    if speed > 4 then picture:Point(bounce.position, { label = ("%.1f m/s"):format(speed), color = "orangered" }) end
  end,
  onRest = function(rest) print(("at rest after %.2f s, %.2f m away"):format(rest.time, rest.position.x)) end,
}
picture:Path(arena:Predict(grenade, from, throw, 10)):Point(from, "thrown")
arena:Fire(grenade, from, throw)
arena:Step(10)
picture:Arena(arena):Save(arg[1] or "grenade.svg")
