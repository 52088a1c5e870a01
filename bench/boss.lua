--- The bullet-hell fight that every contender plays. Shots pour from the origin for five seconds each, past a player.
local boss = { lifetime = 5, shotRadius = 4, playerRadius = 3, shots = {} }

boss.kinds = {
  { speed = 100, turn = -30 },
  { speed = 60, turn = 55, acceleration = 25, maxSpeed = 150 },
  { speed = 220, acceleration = -70, minSpeed = 50 },
  { speed = 200, drag = 0.5 },
  { speed = 120 },
}

for i = 1, 3000 do
  local number, heading = i % #boss.kinds + 1, i * 0.8123
  local speed = boss.kinds[number].speed
  boss.shots[i] = { kind = number, vx = speed * math.cos(heading), vy = speed * math.sin(heading) }
end

---@param frame integer
---@return number x, number y
function boss.player(frame) return 150 * math.sin(frame / 50), 40 * math.sin(frame / 33) - 200 end

return boss
