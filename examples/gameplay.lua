-- The script that host.c runs. The host calls Update, and provides SpawnSpark.
local ricochet = require "ricochet"
local Vector3 = ricochet.Vector3

local arena = ricochet.Arena.New { min = Vector3(-8, 0, -5), max = Vector3(8, 0, 5) }
local shot = arena:Define { onBounce = function(bounce) SpawnSpark(bounce.position) end }
arena:Fire(shot, Vector3.zero, Vector3(12, 0, 9))

---@param deltaTime number
function Update(deltaTime) arena:Step(deltaTime) end
