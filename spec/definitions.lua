-- Reads types/: for each class, its members and the parameter types of its functions.
local classes = {}
for _, file in ipairs { "ricochet", "vector2", "vector3", "quaternion", "mathf", "arena" } do
  local class, parameters = nil, {}
  for line in io.lines("types/" .. file .. ".lua") do
    local declared, field = line:match "^%-%-%-@class (%w+)", line:match "^%-%-%-@field ([%w_]+)"
    local owner, separator, name = line:match "^function (%w+)([.:])(%w+)"
    if declared then
      class = {}
      classes[declared] = class
    elseif field then
      class[#class + 1] = { name = field }
    elseif owner then
      table.insert(classes[owner], { name = name, isMethod = separator == ":", parameters = parameters })
      parameters = {}
    else
      parameters[#parameters + 1] = line:match "^%-%-%-@param %S+ ([%w|{]+)"
    end
  end
end
return classes
