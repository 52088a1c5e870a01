-- The arena screens bullets in other ways as their numbers and the targets' grow. No way may change a result.
local support, scenes, model = require "spec.support", require "spec.arena.scenes", require "spec.arena.model"
local ricochet = require "ricochet"
local V, Q, Arena = ricochet.Vector3, ricochet.Quaternion, ricochet.Arena

local BULLETS, FRAMES = 360, 36

local FLIGHTS = {
  straight = { {}, { radius = 0.3 }, { radius = 0.1, mask = 2 } },
  curving = {
    { angularVelocity = V(0, 150, 0) },
    { radius = 0.3, acceleration = 40, maxSpeed = 60 },
    { radius = 0.1, gravity = V(5, -20, -20), drag = 0.4, bounciness = 0.8 },
  },
}

-- Everything random is drawn here, so that a bullet's own round is the same in any company.
local function newScript(seed, case)
  local random, flat = support.random(seed), seed % 2 == 0
  local script = { targets = {}, shots = {}, moves = {}, corner = V(case.reach, flat and 0 or 4, case.reach) }
  local function point() return V.Scale(random.vector(0.95), script.corner) end
  for i = 1, case.glided + case.swimming do
    local motion = i <= case.glided and "still" or random.pick { "straight", "Line", "Bezier" }
    local target = model.randomTarget(random, motion, case.reach, flat)
    target.options.position, target.options.data, target.options.layers = point(), i, random.pick { 1, 3 }
    target.options.solid, script.targets[i] = i % 4 == 0, target
  end
  for frame = 1, FRAMES do
    local moves = {}
    for i = 1, case.glided do
      local from = frame > 1 and script.moves[frame - 1][i].position or script.targets[i].options.position
      local position = from + model.randomPoint(random, random.pick { 0, 0.3, 0.3, 0.3, 3 }, flat)
      moves[i] = { position = position, rotation = i % 2 == 0 and Q.Euler(0, frame * 9, 0) or nil }
    end
    moves.jumper, moves.landing, script.moves[frame] = random.integer(1, #script.targets), point(), moves
  end
  for i = 1, BULLETS do
    script.shots[i] = {
      frame = i <= 300 and 1 or random.integer(2, FRAMES),
      position = point(),
      velocity = random.vector(random.pick { 0, 3, 15, 15, 15, 90 }),
      kickFrame = random.integer(1, 4 * FRAMES),
      kick = random.vector(60),
    }
  end
  return script
end

-- Each bullet's events and last state, as one text. Without `hears`, only its end has a handler.
local function play(script, flight, first, last, hears)
  local arena, logs, kinds, ids = Arena.New { min = -script.corner, max = script.corner }, {}, {}, {}
  local function log(event)
    logs[event.data] = logs[event.data] .. scenes.describe(event) .. "\n"
    if event.target then script.hasMet = true end
  end
  for i, forces in ipairs(flight) do
    local options = { pierce = 2 * i - 2, onEnd = log, onHit = hears and log, onBounce = hears and log }
    for key, value in pairs(forces) do
      options[key] = value
    end
    kinds[i] = arena:Define(options)
  end
  for _, target in ipairs(script.targets) do
    scenes.addModelled(arena, target)
  end
  for frame, moves in ipairs(script.moves) do
    for i = first, last do
      local shot = script.shots[i]
      if shot.frame == frame then
        logs[i], ids[i] = "", arena:Fire(kinds[i % #kinds + 1], shot.position, shot.velocity, i)
      end
      if shot.kickFrame == frame and ids[i] then arena:SetVelocity(ids[i], shot.kick) end
    end
    for id, move in ipairs(moves) do
      arena:MoveTarget(id, move.position, move.rotation)
    end
    if frame % 9 == 0 then arena:SetPosition(moves.jumper, moves.landing) end
    arena:StepTo(frame / 30)
    if frame == FRAMES / 2 and last - first + 1 == BULLETS then assert(arena:Count() > 256, "no longer a crowd") end
  end
  for _, x, y, z, vx, vy, vz, i in arena:Bullets() do
    logs[i] = logs[i] .. ("%.17g %.17g %.17g %.17g %.17g %.17g"):format(x, y, z, vx, vy, vz)
  end
  return logs
end

describe("a bullet in a crowd goes as it does alone", function()
  for number, case in ipairs {
    { name = "1 glided target", glided = 1, swimming = 0, reach = 14 },
    { name = "4 glided targets", glided = 4, swimming = 0, reach = 22 },
    { name = "2 glided targets among some that swim", glided = 2, swimming = 8, reach = 28 },
    { name = "48 glided targets", glided = 48, swimming = 0, reach = 60 },
    { name = "600 targets that swim", glided = 0, swimming = 600, reach = 200 },
  } do
    for _, flight in ipairs { "straight", "curving" } do
      it(("%s, with %s"):format(flight, case.name), function()
        for seed = 1, 2 do
          local script, hears = newScript(seed, case), (seed + number) % 2 == 0
          local crowd = play(script, FLIGHTS[flight], 1, BULLETS, hears)
          assert(script.hasMet, "no bullet met a target")
          -- The first few fly quite alone, and the rest in companies too small to be screened.
          local first = 1
          while first <= BULLETS do
            local last = first <= 4 and first or math.min(first + 59, BULLETS)
            for i, log in pairs(play(script, FLIGHTS[flight], first, last, hears)) do
              if log ~= crowd[i] then assert.equal(log, crowd[i], ("seed %d, bullet %d"):format(seed, i)) end
            end
            first = last + 1
          end
        end
      end)
    end
  end
end)

describe("a wide drill that its handler turns at every hit", function()
  local RADIUS, SECONDS = 12, 0.5

  -- The first time after `now` at which a sphere enters the drill, by the quadratic formula.
  local function nextHit(spheres, now, position, velocity)
    local first, firstTime = nil, math.huge
    for id, sphere in ipairs(spheres) do
      local offset, way = position - sphere.position - sphere.velocity * now, velocity - sphere.velocity
      local outside, closing = offset.sqrMagnitude - (RADIUS + sphere.radius) ^ 2, -V.Dot(offset, way)
      local time = now + outside / (closing + math.sqrt(closing ^ 2 - way.sqrMagnitude * outside))
      if outside > 1e-7 and closing > 0 and time < firstTime then
        first, firstTime = id, time
      end
    end
    return first, firstTime
  end

  for _, swerve in ipairs { 1, 40, 120 } do
    it(("hits a crowd in the right order, swerving by up to %d"):format(swerve), function()
      local random, arena, spheres = support.random(swerve), Arena.New(), {}
      for i = 1, 500 do
        spheres[i] = { position = V.Clone(random.vector(7)), radius = random.number(0.5, 2) }
        spheres[i].velocity = V.Clone(random.vector(random.pick { 0, 0, 20 }))
        arena:AddTarget(spheres[i])
      end
      local now, position, velocity, hits = 0, V(-30, 0, 0), V(100, 0, 0), 0
      local function check(hit)
        local target, time = nextHit(spheres, now, position, velocity)
        assert.equal(target, hit.target)
        support.near(hit.time, time, 1e-9)
        now, position, hits = hit.time, hit.position, hits + 1
        velocity = V(random.pick { 60, 100, 100, 100, 100 + swerve }, 0, 0) + V.Clone(random.vector(swerve / 2))
        arena:SetVelocity(hit.bullet, velocity)
      end
      arena:Fire(arena:Define { radius = RADIUS, pierce = math.huge, onHit = check }, position, velocity)
      arena:Step(SECONDS)
      assert(hits > 100, hits)
      assert(select(2, nextHit(spheres, now, position, velocity)) > SECONDS)
    end)
  end
end)
