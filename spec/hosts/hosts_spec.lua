local support, imitations, userdata = require "spec.support", require "spec.hosts.imitations", require "userdata"
local at, refuses = support.at, support.refuses

local CLASSES = { "Vector2", "Vector3", "Quaternion", "Mathf" }
local FLOAT = 1e-6

-- A fresh copy of the module, in a state with just these globals of a host.
local function boot(globals)
  for _, name in ipairs { "CS", "UnityEngine", "tolua", "__main_state", support.unpack(CLASSES) } do
    rawset(_G, name, globals[name])
    package.loaded["UnityEngine." .. name] = nil
  end
  for _, name in ipairs { "ricochet", "ricochet.globals", "ricochet.tolua" } do
    package.loaded[name] = nil
  end
  return require "ricochet"
end

local function attach(ricochet, host)
  ricochet.Attach {
    Vector2 = host.Vector2,
    Vector3 = host.Vector3,
    Quaternion = host.Quaternion,
    typeIds = host.typeIds,
  }
end

local function bounces(ricochet, host, heading)
  local bullet = { Dir = heading, bulletObjLength = 2, o_Transform = host.Transform(1, 2, 3) }
  assert.is_true(ricochet.ReflectBullet(bullet, { transform = { name = "BackWall" } }))
  at(bullet.o_Transform.position, { 1 - 2 * 0.6, 2, 3 }, FLOAT)
  at(ricochet.Quaternion.Clone(bullet.o_Transform.rotation) * ricochet.Vector3.forward, { -0.8, 0, 0.6 }, FLOAT)
  at(host.Vector3(1, 1, 1) + bullet.Dir, { 0.2, 1, 1.6 }, FLOAT)
  support.near(bullet.Dir:EngineMethod(), -0.8, FLOAT)
  at(host.Vector3(0, 0, 0) + bullet.collideInNormal, { 0, 0, 1 })
  at(heading, { -0.8, 0, -0.6 }, FLOAT)
  return bullet
end

for name, imitate in pairs(imitations) do
  describe("in " .. name .. ", with nothing but the module loaded,", function()
    local host, ricochet
    before_each(function()
      host = imitate()
      ricochet = boot(host.globals)
    end)

    it("ReflectBullet turns a transform, and leaves a Dir of the engine's own", function()
      for _, make in ipairs { host.Vector3, ricochet.Vector3, function(x, y, z) return { x = x, y = y, z = z } end } do
        local bullet = bounces(ricochet, host, make(-0.8, 0, -0.6))
        assert.equal(getmetatable(host.Vector3(0, 0, 0)), getmetatable(bullet.Dir))
      end
    end)

    it("a Reflector keeps a Vector2 heading one, and writes through a proxy", function()
      local reflect = ricochet.Reflector {
        planeNormal = host.Vector3(0, 0, -1),
        nose = host.Vector2(0, 1),
        walls = { Top = { normal = host.Vector2(0, -1) } },
      }
      local body = host.Transform(5, 5, 0)
      local proxy = setmetatable({}, { __index = body, __newindex = body })
      local bullet = { Dir = host.Vector2(0.6, 0.8), bulletObjLength = 1, o_Transform = proxy }
      assert.is_true(reflect(bullet, { transform = { name = "Top" } }))
      assert.equal(getmetatable(host.Vector2(0, 0)), getmetatable(bullet.Dir))
      at(bullet.Dir, { 0.6, -0.8 }, FLOAT)
      at(body.position, { 5.8, 5, 0 }, FLOAT)
    end)

    it("the engine's values serve as arguments and operands", function()
      local V, Q = ricochet.Vector3, ricochet.Quaternion
      assert.equal(5, V.Distance(host.Vector2(3, 4), V.zero))
      at(Q.Euler(0, 90, 0) * host.Vector3(0, 0, 2), { 2, 0, 0 })
      at(V.up * host.Quaternion(1, 0, 0, 0), { 0, -1, 0 })
      local arena = ricochet.Arena.New()
      local id = arena:Fire(arena:Define {}, host.Vector2(1, 2), host.Vector3(0, 0, 0))
      at(arena:Position(id, host.Vector2(0, 0)), { 1, 2 })
    end)

    for _, module in ipairs { "ricochet.globals", "ricochet.tolua" } do
      it(module .. " leaves the host's classes in place", function()
        require(module)
        for _, class in ipairs(CLASSES) do
          assert.equal(host[class], _G[class])
          assert.equal(host[class], _G.UnityEngine[class])
          assert.is_nil(package.loaded["UnityEngine." .. class])
        end
      end)
    end
  end)
end

it("a host that has yet to define its classes finds their names free", function()
  for _, marker in ipairs { "tolua", "__main_state" } do
    boot { [marker] = {} }
    require "ricochet.tolua"
    assert.is_nil(rawget(_G, "Vector3") or rawget(_G, "UnityEngine") or package.loaded["UnityEngine.Vector3"])
  end
end)

it("no userdata of ricochet's reads as the number of a C# object", function()
  local ricochet = boot {}
  local arena = ricochet.Arena.New()
  arena:Step(1 / 3)
  local x = 4 + 2 ^ -49 -- as a double, this begins with the bytes of a 2
  local path = ricochet.Path.Line({ ricochet.Vector3(x, 0, 0), ricochet.Vector3.one }, x)
  arena:AddTarget { path = path, radius = 1 }
  local loaded = ricochet.Arena.New()
  loaded:Load(arena:Save())
  for _, value in ipairs {
    ricochet.Vector2(x, 1),
    ricochet.Vector3(x, 1, 1) + ricochet.Vector3.zero,
    ricochet.Quaternion(x, 1, 1, 1),
    arena,
    arena:Clone(),
    arena:Define {},
    loaded,
    path,
    ricochet.Path.Bezier({ path:Position(0), path:Position(1) }, x),
    ricochet.Path.Through({ path:Position(0), path:Position(1) }, x),
    ricochet.Path.Join { path },
    assert(loaded:Targets()[1].path),
  } do
    assert.equal(-1, userdata.object(value))
  end
end)

describe("attached to xLua,", function()
  local host, ricochet, V
  before_each(function()
    host = imitations["xLua with generated code"]()
    ricochet = boot(host.globals)
    V = ricochet.Vector3
    attach(ricochet, host)
  end)

  it("the engine reads a value as its own, however it was made or changed", function()
    local v = V(1, 2, 3)
    assert.same({ 3, 5, 7 }, host.read("Vector3", v + V(2, 3, 4)))
    v.y = 0.5
    assert.same({ 1, 0.5, 3 }, host.read("Vector3", v))
    assert.same({ 2, 3, 6 }, host.read("Vector3", v:Add(V.up):Mul(2)))
    assert.same({ 8, 9 }, host.read("Vector2", ricochet.Vector2():Set(8, 9)))
    assert.same({ 0, 1, 0, 0 }, host.read("Quaternion", ricochet.Quaternion():SetEuler(0, 180, 0)))
    local arena, transform = ricochet.Arena.New(), host.Transform(0, 0, 0)
    local id = arena:Fire(arena:Define {}, host.Vector3(1, 0, 0), host.Vector3(0, 0, 4))
    arena:Step(0.5)
    transform.position = arena:Position(id, v)
    at(transform.position, { 1, 0, 2 })
  end)

  it("what the engine writes to a ref argument is read, and the rest stays exact", function()
    local v = V(0.1, 0.2, 0.3)
    userdata.set(v, 2, 4)
    assert.same({ 0.1, 4, 0.3 }, { v.x, v.y, v.z })
    assert.same({ 0.2, 8, 0.6 }, { (v + v):Get() })
  end)

  it("ReflectBullet writes ricochet's values", function()
    assert.equal(V, getmetatable(bounces(ricochet, host, host.Vector3(-0.8, 0, -0.6)).Dir))
  end)

  for _, module in ipairs { "ricochet.globals", "ricochet.tolua" } do
    it(module .. " stands in for the classes, and keeps the members that only they have", function()
      host.Vector3.SmoothDamp = print
      rawset(_G, "Vector3", host.Vector3)
      require(module)
      assert.equal(V, _G.Vector3)
      assert.same({ 1e-5, 0.25, 3, 1 }, { V.kEpsilon, _G.Mathf.PerlinNoise(), V(3):EngineMethod(), _G.Mathf.Sign(0) })
      assert.equal(print, V.SmoothDamp)
      assert.equal(0, select("#", V.one:Normalize()))
    end)
  end
end)

describe("attached to tolua,", function()
  it("a transform gets ricochet's values, and Dir and the classes stay tolua's", function()
    local host = imitations.tolua()
    local ricochet = boot(host.globals)
    attach(ricochet, host)
    assert.equal("table", type(bounces(ricochet, host, host.Vector3(-0.8, 0, -0.6)).Dir))
    require "ricochet.tolua"
    assert.equal(host.Vector3, _G.Vector3)
  end)
end)

it("Attach names what is wrong, and then attaches nothing", function()
  local ricochet = boot {}
  refuses("field 'Quaternion': table expected, got nil", ricochet.Attach, { Vector2 = {}, Vector3 = { k = 1 } })
  refuses("a number expected for Vector2", ricochet.Attach, { typeIds = {} })
  assert.is_nil(ricochet.Vector3.k or ricochet.engine)
end)
