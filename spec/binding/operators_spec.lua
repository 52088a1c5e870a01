local support = require "spec.support"
local ricochet = require "ricochet"
local V, Q = ricochet.Vector3, ricochet.Quaternion
local at, refuses = support.at, support.refuses

describe("operators", function()
  local v, yaw = V(1, 2, 3), Q.Euler(0, 90, 0)
  local function plain(q) return { x = q.x, y = q.y, z = q.z, w = q.w } end

  it("do arithmetic either way round", function()
    at(v + v, { 2, 4, 6 })
    at(v - V.one, { 0, 1, 2 })
    at(-v, { -1, -2, -3 })
    at(v * 2, { 2, 4, 6 })
    at(2 * v, { 2, 4, 6 })
    at(v / 2, { 0.5, 1, 1.5 })
    at({ x = 5, y = 5 } - v, { 4, 3, -3 })
    at(v + support.foreign { __index = { x = 1, y = 1 } }, { 2, 3, 3 })
  end)

  it("rotate and compose", function()
    for _, turned in ipairs { yaw * v, v * yaw, yaw * plain(v), plain(v) * yaw, plain(yaw) * v, v * plain(yaw) } do
      at(turned, { 3, 2, -1 })
    end
    local pitch = Q.Euler(90, 0, 0)
    for _, both in ipairs { yaw * pitch, plain(yaw) * pitch, yaw * plain(pitch) } do
      at(both * V.up, { 1, 0, 0 })
    end
    at(-Q.identity, { 0, 0, 0, -1 })
  end)

  it("compare as Unity does", function()
    assert.is_true(v == V(1, 2, 3 + 9e-6) and yaw == Q.Euler(0, 90.1, 0))
    assert.is_false(v == V(1, 2, 3 + 2e-5) or yaw == Q.Euler(0, 91, 0) or yaw == -yaw)
    assert.is_false(V.zero == Q() or Q() == V.zero or v == io.stdout or v == support.foreign { __index = error })
    if not support.isLua51 then assert.is_true(v == support.foreign { __index = plain(v) }) end
  end)

  it("name a bad operand", function()
    refuses("Vector3 expected, got number", function() return v + 1 end)
    refuses("Vector3 expected, got nil", function() return nil - v end)
    refuses("Vector3 expected, got Quaternion", function() return yaw + v end)
    refuses("Vector3 expected, got userdata", function() return support.foreign {} + v end)
    refuses("number or Quaternion expected, got Vector3", function() return v * v end)
    refuses("number or Quaternion expected, got userdata", function() return support.foreign {} * v end)
    refuses("number expected, got Vector3", function() return v / v end)
    refuses("Vector3 expected, got number", function() return 1 / v end)
    refuses("Quaternion or Vector3 expected, got number", function() return yaw * 2 end)
    refuses("Quaternion or Vector3 expected, got number", function() return 2 * yaw end)
  end)
end)
