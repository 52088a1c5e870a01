--- Sets the globals that scripts written for Unity expect.
local ricochet = require "ricochet"

local engine = {}
for _, name in ipairs { "Vector2", "Vector3", "Quaternion", "Mathf" } do
  engine[name] = ricochet[name]
  -- Raw access, since many games make _G refuse names that were never declared.
  rawset(_G, name, ricochet[name])
end

-- A host's own namespaces belong to its binding, and are left alone.
if rawget(_G, "UnityEngine") == nil then rawset(_G, "UnityEngine", engine) end
if rawget(_G, "CS") == nil then rawset(_G, "CS", {}) end
local cs = rawget(_G, "CS")
if type(cs) == "table" and cs.UnityEngine == nil then cs.UnityEngine = engine end

return ricochet
