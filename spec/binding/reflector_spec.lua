local support = require "spec.support"
local ricochet = require "ricochet"
local V, reflect, Reflector = ricochet.Vector3, ricochet.ReflectBullet, ricochet.Reflector
local at, alike, refuses = support.at, support.alike, support.refuses

local function wall(name) return { transform = { name = name } } end

local function bullet(direction)
  return { Dir = direction, bulletObjLength = 2, o_Transform = { position = V(1, 2, 3) } }
end

local function isUntouched(b)
  return b.collideInNormal == nil and b.o_Transform.rotation == nil and b.o_Transform.position:Equals(V(1, 2, 3))
end

describe("ReflectBullet", function()
  it("mirrors the bullet, shifts it along the wall and turns it", function()
    local before = V(-0.6, 0, 0.8)
    local b = bullet(before)
    assert.same({ true, "F" }, { reflect(b, wall "ForwardWall") })
    at(b.Dir, { -0.6, 0, -0.8 })
    at(b.o_Transform.position, { -0.6, 2, 3 })
    alike(b.o_Transform.rotation * V.forward, b.Dir)
    at(b.collideInNormal, { 0, 0, -1 })
    assert.same({ "F", true }, { b.collideLastIden, b.collideXOrZ })
    at(before, { -0.6, 0, 0.8 })
  end)

  it("tilts the side walls", function()
    local b = bullet(V.left)
    assert.same({ true, "L" }, { reflect(b, wall "LeftWall") })
    alike(b.Dir, V(1, 0, 0.2).normalized)
    at(b.o_Transform.position, { 1, 2, 3 + 2 * 1.02 / math.sqrt(1.04 * 1.01) })
    at(b.collideInNormal, { 1, 0, 0.1 })
    assert.is_false(b.collideXOrZ)
  end)

  it("sends every heading back inside, upright", function()
    for name, inward in pairs { ForwardWall = V.back, BackWall = V.forward, LeftWall = V.right, RightWall = V.left } do
      for degrees = -89.75, 89.75, 0.25 do
        local b = bullet(ricochet.Quaternion.Euler(0, degrees, 0) * -inward)
        assert(reflect(b, wall(name)) and V.Dot(b.Dir, inward) > 0, name .. degrees)
        at(b.o_Transform.rotation * V.up, { 0, 1, 0 })
      end
    end
  end)

  it("mirrors a grazing shot in the untilted wall", function()
    local b = bullet(V(-0.1, 0, 1))
    reflect(b, wall "LeftWall")
    alike(b.Dir, V(0.1, 0, 1).normalized)
    at(b.collideInNormal, { 1, 0, 0 })
  end)

  it("ignores other colliders, and a wall that the bullet is leaving", function()
    local b = bullet(V.forward)
    assert.same({ false }, { reflect(b, wall "Shark") })
    assert.same({ false }, { reflect(b, wall(nil)) })
    assert.same({ false, "B" }, { reflect(b, wall "BackWall") })
    assert.is_true(isUntouched(b))
  end)

  it("bounces a pooled bullet off the wall that it met in its last life, once", function()
    local b = bullet(V.forward)
    b.collideLastIden = "F"
    assert.same({ true, "F" }, { reflect(b, wall "ForwardWall") })
    assert.same({ false, "F" }, { reflect(b, wall "ForwardWall") })
    at(b.Dir, { 0, 0, -1 })
  end)

  it("knows a wall by the names that Unity gives its copies, unless another wall has that name", function()
    for _, copy in ipairs { " (1)", "(Clone)", " (12)(Clone)", "(Clone) (3)", "(Clone)(Clone)", " (Clone)" } do
      assert.same({ true, "L" }, { reflect(bullet(V.left), wall("LeftWall" .. copy)) })
    end
    local names = { "LeftWallpaper", "LeftWall ()", "LeftWall (a)", "LeftWall 1)", "(1)", ")", "", "(Clone)" }
    for _, name in ipairs(names) do
      assert.same({ false }, { reflect(bullet(V.left), wall(name)) })
    end
    local own = ricochet.Reflector { walls = { Wall = { normal = V.right }, ["Wall (1)"] = { normal = V.left } } }
    assert.same({ true, "Wall (1)" }, { own(bullet(V.right), wall "Wall (1)(Clone)") })
    assert.same({ true, "Wall" }, { own(bullet(V.left), wall "Wall (2)") })
  end)

  it("goes through an engine's proxies", function()
    local function proxy(fields) return support.foreign { __index = fields, __newindex = fields } end
    local body = { position = proxy { x = 0, y = 0, z = 0 } }
    local fields = { Dir = proxy { x = 0, y = 0, z = 1 }, bulletObjLength = 1, o_Transform = proxy(body) }
    local name = support.foreign { __tostring = function() return "ForwardWall" end }
    assert.is_true((reflect(proxy(fields), proxy { transform = proxy { name = name } })))
    at(fields.Dir, { 0, 0, -1 })
    at(body.position, { 1, 0, 0 })
  end)

  it("names a bad field and leaves the bullet as it was", function()
    for message, spoil in pairs {
      ["field 'Dir': Vector3 expected, got nil"] = function(b) b.Dir = nil end,
      ["field 'Dir': finite vector expected"] = function(b) b.Dir.x = 0 / 0 end,
      ["field 'bulletObjLength': number expected, got table"] = function(b) b.bulletObjLength = {} end,
      ["field 'bulletObjLength': finite number expected"] = function(b) b.bulletObjLength = math.huge end,
      ["field 'o_Transform': table or userdata expected, got nil"] = function(b) b.o_Transform = nil end,
      ["field 'o_Transform.position': Vector3 expected, got nil"] = function(b) b.o_Transform = {} end,
      ["read-only"] = function(b)
        b.o_Transform = setmetatable({}, { __index = b.o_Transform, __newindex = function() error "read-only" end })
      end,
    } do
      local b = bullet(V.forward)
      local body = b.o_Transform
      spoil(b)
      refuses(message, reflect, b, wall "ForwardWall")
      b.o_Transform = body
      assert.is_true(isUntouched(b) and b.collideLastIden == nil)
    end
    refuses("table or userdata expected, got no value", reflect, bullet(V.forward))
    refuses("field 'transform'", reflect, bullet(V.forward), {})
  end)
end)

describe("Reflector", function()
  it("serves other walls in another plane", function()
    local inXY = Reflector {
      planeNormal = V.back,
      nose = V.up,
      walls = { Top = { id = 7, normal = V(0, -5, 0) }, Side = { normal = V.right, tilt = V(0, 0.1, 0) } },
    }
    local b = bullet(V.up)
    assert.same({ true, 7 }, { inXY(b, wall "Top") })
    at(b.Dir, { 0, -1, 0 })
    at(b.o_Transform.rotation * V.forward, { 0, 0, 1 })
    assert.is_true(b.collideXOrZ)
    b.Dir = V.left
    assert.same({ true, "Side" }, { inXY(b, wall "Side") })
    alike(b.Dir, V(1, 0.2, 0).normalized)
  end)

  it("names a bad option", function()
    refuses("unknown option 'wall'", Reflector, { wall = {} })
    refuses("field 'walls': table expected, got nil", Reflector, {})
    refuses("field 'planeNormal': nonzero", Reflector, { planeNormal = V.zero, walls = {} })
    refuses("field 'nose': a direction in the plane", Reflector, { planeNormal = V.back, walls = {} })
    refuses("string key expected, got number", Reflector, { walls = { {} } })
    refuses("field 'walls.A.normal': Vector3 expected, got nil", Reflector, { walls = { A = {} } })
    refuses("field 'walls.A.normal': a direction in the plane", Reflector, { walls = { A = { normal = V.up } } })
    refuses("field 'walls.A': unknown option 'titl'", Reflector, { walls = { A = { titl = V.up } } })
  end)
end)
