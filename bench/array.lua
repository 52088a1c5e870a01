--- Arrays for the hand-written loops, counted from 1: of C values under LuaJIT, and of Lua's elsewhere.
local hasFfi, ffi = pcall(require, "ffi")

---@class Arrays
---@overload fun(item: string, length: number): table
local array = {}

---@param items table
---@param length number
function array.clear(items, length)
  if hasFfi then return ffi.fill(items, ffi.sizeof(items)) end
  for i = 1, length do
    items[i] = 0
  end
end

---@param item string a C type
---@param length number
---@return table
local function new(_, item, length)
  if hasFfi then
    return ffi.new(item .. "[?]", length + 1) --[[@as table]]
  end
  local items = {}
  for i = 1, length do
    items[i] = item:find "struct" and {} or 0
  end
  return items
end

setmetatable(array --[[@as table]], { __call = new })
return array
