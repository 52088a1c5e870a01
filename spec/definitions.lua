-- Reads types/: for each class, its members and the parameter types of its functions.
local classes = {}
for _, file in ipairs { "ricochet", "vector2", "vector3", "quaternion", "mathf", "path", "arena" } do
  local current, parameters = nil, {}
  for line in io.lines("types/" .. file .. ".lua") do
    local declared, field = line:match "^%-%-%-@class (%w+)", line:match "^%-%-%-@field ([%w_]+)"
    local owner, separator, name = line:match "^function (%w+)([.:])(%w+)"
    if declared then
      current, classes[declared] = declared, {}
    elseif field then
      table.insert(classes[current], { name = field })
    elseif owner then
      table.insert(classes[owner], { name = name, isMethod = separator == ":", parameters = parameters })
      parameters = {}
    else
      parameters[#parameters + 1] = line:match "^%-%-%-@param %S+ %(?([%w|{%[%]]+)"
    end
  end
end
return classes
