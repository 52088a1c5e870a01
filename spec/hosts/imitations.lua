-- What xLua, tolua and slua were seen to do with vectors. Each function gives a fresh host: its
-- classes, the globals that it sets, and a maker of transforms whose getters return copies.
local userdata = require "userdata"
local unpack = table.unpack or unpack

local SLOTS, NAMES = { x = 1, y = 2, z = 3, w = 4 }, { "x", "y", "z", "w" }
local COUNTS = { Vector2 = 2, Vector3 = 3, Quaternion = 4 }

-- `style.make(name, metatable, components)` builds a value, and `style.read(name, value)` is how the
-- engine's own code gets the components of whatever it is handed.
local function host(style)
  local self = { Mathf = { PerlinNoise = function() return 0.25 end, Sign = function() return "engine's" end } }
  for name, count in pairs(COUNTS) do
    local metatable = style.metatable(name, count)
    local function new(...) return style.make(metatable, { ... }) end
    function metatable.__add(a, b)
      local sum, other = style.read(name, a), style.read(name, b)
      for i = 1, count do
        sum[i] = sum[i] + other[i]
      end
      return new(unpack(sum))
    end
    function metatable.EngineMethod(v) return style.read(name, v)[1] end
    self[name] = setmetatable({ kEpsilon = 1e-5 }, { __call = function(_, ...) return new(...) end })
  end
  function self.Transform(x, y, z)
    local state, types = { position = { x, y, z }, rotation = { 0, 0, 0, 1 } }, {
      position = "Vector3",
      rotation = "Quaternion",
    }
    return userdata.new({
      __index = function(_, key) return self[types[key]](unpack(state[key])) end,
      __newindex = function(_, key, value) state[key] = style.read(types[key], value) end,
    }, 7)
  end
  self.read = style.read
  self.namespace = { Vector2 = self.Vector2, Vector3 = self.Vector3, Quaternion = self.Quaternion, Mathf = self.Mathf }
  return self
end

local function listOf(count, get)
  local list = {}
  for i = 1, count do
    list[i] = get(i)
  end
  return list
end

local TYPE_IDS = { Vector2 = 21, Vector3 = 22, Quaternion = 23 }

-- An unknown userdata is an error in generated code, and silently zero by reflection.
local function xlua(generated)
  local self = host {
    metatable = function(name, count)
      local metatable = { TYPE_IDS[name] }
      function metatable.__index(v, key)
        if (SLOTS[key] or 5) <= count then return userdata.get(v, SLOTS[key]) end
        return metatable[key]
      end
      function metatable.__newindex(v, key, n) userdata.set(v, SLOTS[key], n) end
      return metatable
    end,
    make = function(metatable, components) return userdata.new(metatable, -1, unpack(components)) end,
    read = function(name, value)
      if type(value) == "table" then
        return listOf(COUNTS[name], function(i) return rawget(value, NAMES[i]) or 0 end)
      end
      local known = userdata.typeId(value) == TYPE_IDS[name]
      assert(known or not generated, "invalid userdata")
      return listOf(COUNTS[name], function(i) return known and userdata.get(value, i) or 0 end)
    end,
  }
  self.globals, self.typeIds = { CS = { UnityEngine = self.namespace } }, TYPE_IDS
  return self
end

local imitations = {}

imitations["xLua by reflection"] = function() return xlua(false) end
imitations["xLua with generated code"] = function() return xlua(true) end

function imitations.tolua()
  local self = host {
    metatable = function()
      local metatable = {}
      metatable.__index = metatable
      return metatable
    end,
    make = function(metatable, c) return setmetatable({ x = c[1], y = c[2], z = c[3], w = c[4] }, metatable) end,
    read = function(name, value)
      return listOf(COUNTS[name], function(i) return value[NAMES[i]] end)
    end,
  }
  self.globals = { tolua = {}, UnityEngine = self.namespace }
  for name, class in pairs(self.namespace) do
    self.globals[name] = class
  end
  return self
end

function imitations.slua()
  local self = host {
    metatable = function(name, count)
      local metatable = { __typename = name }
      local function slot(key) return (SLOTS[key] or 5) <= count and SLOTS[key] or error("Not found " .. key) end
      function metatable.__index(v, key) return metatable[key] or rawget(v, slot(key)) end
      function metatable.__newindex(v, key, n) rawset(v, slot(key), n) end
      return metatable
    end,
    make = function(metatable, components) return setmetatable(components, metatable) end,
    read = function(name, value)
      assert(type(value) == "table", "Invalid argument")
      return listOf(COUNTS[name], function(i) return rawget(value, i) or 0 end)
    end,
  }
  self.globals = { __main_state = {}, UnityEngine = self.namespace }
  return self
end

return imitations
