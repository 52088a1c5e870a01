--- Sets the globals that scripts written for Unity expect. A host's own classes stay, unless it takes
--- ricochet's values for its own.
local ricochet = require "ricochet"

-- Raw access throughout, since many games make _G refuse names that were never declared.
local function global(name) return rawget(_G, name) end

--- The host's class of that name, if it has one.
---@param name string
---@return table?
local function engineClass(name)
  local engine = global "UnityEngine" or global "CS" and global("CS").UnityEngine
  local class = engine and engine[name]
  -- xLua answers a name that it does not know with a namespace.
  if type(class) == "table" and rawget(class, ".fqn") then return nil end
  return class
end

--- Readies a class of ours to be used by a script that was written for the engine's.
---@param ours table
---@param theirs table
local function standIn(ours, theirs)
  -- These read the engine's clock, and write their `ref` argument.
  for _, name in ipairs { "SmoothDamp", "SmoothDampAngle" } do
    ours[name] = theirs[name] or rawget(ours, name)
  end
  if ours == ricochet.Mathf then
    setmetatable(ours, { __index = theirs })
  else
    local plain = ours.ToString
    function ours.ToString(value, format) return format and theirs(value:Get()):ToString(format) or plain(value) end
  end
end

local sharesTypes = ricochet.engine and ricochet.engine.typeIds
-- These mark tolua and slua. They define their classes when they start, which may be later than this.
local definesItsOwn = global "tolua" or global "__main_state"
local namespace = {}

for _, name in ipairs { "Vector2", "Vector3", "Quaternion", "Mathf" } do
  local ours, theirs = ricochet[name], engineClass(name)
  if sharesTypes and theirs and (global(name) or theirs) == theirs then
    standIn(ours, theirs)
    rawset(_G, name, ours)
  elseif global(name) == nil then
    rawset(_G, name, theirs or not definesItsOwn and ours or nil)
  end
  namespace[name] = global(name)
end

-- A host's own namespaces belong to its binding, and are left alone.
if not definesItsOwn then
  if global "CS" == nil then rawset(_G, "CS", {}) end
  local cs = global "CS"
  if type(cs) == "table" and cs.UnityEngine == nil then cs.UnityEngine = global "UnityEngine" or namespace end
  if global "UnityEngine" == nil then rawset(_G, "UnityEngine", type(cs) == "table" and cs.UnityEngine or namespace) end
end

return ricochet
