-- The rules of examples/skynet-room. Its services need skynet, which docs/hosts.md says how to run.
local support, Room = require "spec.support", require "examples.skynet-room.rules"

local HERTZ = 20

-- Gives the three verdicts in turn, and keeps the seats that it was asked about.
local function newJudge()
  local seats = {}
  return function(seat)
    seats[#seats + 1] = seat
    return ({ "caught", "escaped", "refused" })[#seats % 3 + 1]
  end, seats
end

-- Every seat fires in every fifth tick, up to 0.2 s late.
local function tick(room, number, judge)
  for seat = 1, number % 5 == 0 and Room.SEATS or 0 do
    local heading = (number * 37 + seat * 11) % 160 - 80 + (seat > 2 and 180 or 0)
    assert(room:Shoot(seat, heading, number / HERTZ - seat * 0.05))
  end
  return room:Tick(number / HERTZ, judge)
end

local function played(ticks, judge)
  local room = Room.New()
  for number = 1, ticks do
    tick(room, number, judge)
  end
  return room
end

describe("the skynet example's room", function()
  it("lets all four seats hit, and replaces each fish that is caught or leaves", function()
    local judge, seats = newJudge()
    local fish, hasHit = played(40 * HERTZ, judge).arena:Targets(), {}
    for _, seat in ipairs(seats) do
      hasHit[seat] = true
    end
    assert.same({ true, true, true, true }, hasHit)
    assert.equal(100, #fish)
    for _, one in ipairs(fish) do
      assert.is_true(one.data > 100)
    end
  end)

  it("refuses a shot from no seat, or with numbers that would stop the tick", function()
    local room = Room.New()
    for _, shot in ipairs { { 5, 0, 0 }, { 1, 0 / 0, 0 }, { 1, 0, math.huge }, { 1, "0", 0 }, { 1, 0 } } do
      assert.is_false(room:Shoot(shot[1], shot[2], shot[3]))
    end
    assert.same({}, room:Tick(1, error).shots)
  end)

  it("flies a late shot from when it left, but from no more than a second ago and not from the future", function()
    for left, flown in pairs { [4.75] = 5, [-100] = 20, [100] = 0 } do
      local room = Room.New()
      room:Shoot(1, 90, left)
      room:Tick(5, function() return "refused" end)
      assert.equal(1, room.arena:Count())
      for _, x in room.arena:Bullets() do
        support.near(x, -8 + flown)
      end
    end
  end)

  it("keeps a spectator who joins from a save in step, also after it has moved", function()
    local judge, seats = newJudge()
    local room = played(100, judge)
    local spectator = Room.New(room.arena:Save())
    for number = 101, 700 do
      if number == 303 then room = Room.New(room.arena:Save()) end
      local frame = tick(room, number, judge)
      spectator:Follow(frame)
      assert.equal(room.arena:Checksum(), spectator.arena:Checksum())
    end
    assert.is_true(#seats > 500)
  end)

  it("plays the same round when the wallet yields, where a handler can", function()
    local judge, waits = newJudge(), 0
    local server = coroutine.create(function() return played(200, coroutine.yield) end)
    local ok, result = coroutine.resume(server)
    if support.isLua51 then return assert.truthy(not ok and result:find "yield across") end
    while coroutine.status(server) == "suspended" do
      waits = waits + 1
      result = select(2, assert(coroutine.resume(server, judge(result))))
    end
    assert.is_true(ok and waits > 100)
    assert.equal(played(200, (newJudge())).arena:Checksum(), result.arena:Checksum())
  end)
end)
