--- Times each of Arena's calls other than Step, in a small arena and a large one.
local clock, pond, ricochet = require "bench.clock", require "bench.pond", require "ricochet"
local V = ricochet.Vector3

local CALLS = {
  "arena:Remove(arena:Fire(kind, point, point))",
  "arena:Position(id)",
  "arena:Position(id, point)",
  "arena:Velocity(id, point)",
  "arena:Data(id)",
  "arena:Kind(id)",
  "arena:SetPosition(id, point)",
  "arena:SetVelocity(id, point)",
  "arena:Lock(id, fish)",
  "arena:SetKind(id, kind)",
  "arena:SetTimer(id, 9)",
  "arena:Position(fish, point)",
  "arena:Rotation(fish)",
  "arena:Distance(fish, point)",
  "arena:SetPosition(fish, homes[fish])",
  "arena:SetVelocity(fish, point)",
  "arena:SetRate(fish, i % 2)",
  "arena:SetLayers(fish, i % 3 + 1)",
  "arena:Follow(fish, path)",
  "path:Position(i % 9)",
  "path:Position(i % 9, point)",
  "path:Velocity(i % 9, point)",
  "ricochet.Path.Bezier(corners, 9)",
  "ricochet.Path.Through(corners, 9)",
  "arena:MoveTarget(fish, homes[fish])",
  "arena:RemoveTarget(arena:AddTarget(target))",
  "arena:OverlapSphere(homes[fish], 5)",
  "arena:OverlapBullets(homes[fish], 5)",
  "arena:Raycast(homes[fish], homes[fish] + point * 9)",
  "arena:Cast(homes[fish], homes[fish] + point * 9)",
  "arena:Predict(kind, point, point * 60, 5)",
  "arena:Count()",
  "arena:Time()",
  "arena:AddWall('Net', point, point) arena:RemoveWall 'Net'",
  "arena:AddObstacle('Net', point, point) arena:RemoveWall 'Net'",
  "for _ in arena:Bullets() do end",
  "arena:Pack()",
  "arena:Clone()",
  "arena:Checksum()",
  "arena:Save()",
  "arena:Walls()",
  "arena:Targets()",
  "ricochet.Arena.New():Define {}",
}

---@param call string
---@param bullets integer and a tenth as many targets, in a pond that grows with them
---@return number nanoseconds
local function time(call, bullets)
  local scale = math.sqrt(bullets / 1000)
  local corner = V(pond.halfWidth, 0, pond.halfDepth) * scale
  local arena, homes = ricochet.Arena.New { min = -corner, max = corner }, {}
  for i, fish in ipairs(pond.school(math.floor(bullets / 10))) do
    homes[i] = V(fish.x, 0, fish.z) * scale
    arena:AddTarget { position = homes[i], radius = pond.fishRadius }
  end
  local kind = arena:Define {}
  for i = 1, bullets do
    local x, z, vx, vz = pond.shot()
    arena:Fire(kind, V(x, 0, z) * scale, V(vx, 0, vz), i)
  end
  arena:Step(0)
  local source = [[local ricochet, arena, kind, homes, point, bullets = ...
    local target, corners = { position = point, radius = 1 }, { homes[1], homes[2], homes[3], homes[4] }
    local path = ricochet.Path.Bezier(corners, 9)
    return function(i) local fish, id = i * 7919 %% #homes + 1, #homes + i * 7919 %% bullets + 1 %s end]]
  return clock.perFrame(assert(load(source:format(call)))(ricochet, arena, kind, homes, V.one, bullets))
end

print(("\n%-62s %12s %12s"):format("ns a call, among this many bullets", "1,000", "100,000"))
for _, call in ipairs(CALLS) do
  print(("%-62s %12.0f %12.0f"):format(call, time(call, 1000), time(call, 100000)))
end
