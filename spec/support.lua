-- What the specs share. Vectors are compared by component, because their == is approximate.
local assert = require "luassert"
local support = {}

support.random = require "spec.random"
support.isLua51 = _VERSION == "Lua 5.1" -- or LuaJIT
support.unpack = table.unpack or unpack
support.build = os.getenv "RICOCHET_BUILD" or "build/5.4"
support.lua = os.getenv "RICOCHET_LUA" or "lua5.4"

function support.near(got, want, tolerance)
  if got ~= want and not (math.abs(got - want) <= (tolerance or 1e-9)) then -- luacheck: ignore 581
    error(("got %.17g, want %.17g"):format(got, want), 2)
  end
end

-- `want` lists the components.
function support.at(value, want, tolerance)
  for i, key in ipairs { "x", "y", "z", "w" } do
    if want[i] and not pcall(support.near, value[key], want[i], tolerance) then
      error(("got %s, want (%s)"):format(tostring(value), table.concat(want, ", ")), 2)
    end
  end
end

function support.alike(got, want, tolerance) support.at(got, { want.x, want.y, want.z, want.w }, tolerance) end

function support.refuses(message, body, ...)
  local ok, why = pcall(body, ...)
  assert(not ok, "no error, but wanted: " .. message)
  assert(tostring(why):find(message, 1, true), ("got %q, want %q"):format(tostring(why), message))
end

-- The bytes that 100 calls allocate, after a warm-up.
function support.garbage(body)
  if jit then jit.off() end -- compiling allocates
  collectgarbage()
  collectgarbage "stop"
  local before
  for _ = 1, 2 do
    before = collectgarbage "count"
    for _ = 1, 100 do
      body()
    end
  end
  local bytes = (collectgarbage "count" - before) * 1024
  collectgarbage "restart"
  return bytes
end

-- A userdata of another library, with this metatable.
function support.foreign(metatable)
  local value = assert(io.tmpfile())
  value:close()
  debug.setmetatable(value, metatable)
  return value
end

function support.finalizer(body)
  if support.isLua51 then return support.foreign { __gc = body } end
  return setmetatable({}, { __gc = body })
end

function support.read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read "*a"
  file:close()
  return text
end

-- What a command prints. It must succeed.
function support.run(command)
  local pipe = assert(io.popen(command .. " 2>&1 && echo succeeded"))
  local output = pipe:read "*a"
  pipe:close()
  return (assert(output:match "^(.*)succeeded\n$", output))
end

-- What a script prints, when run by itself in the build folder.
function support.runScript(code, environment)
  local script = assert(io.open(support.build .. "/example.lua", "w"))
  script:write(code)
  script:close()
  return support.run(("cd %s && %s %s example.lua"):format(support.build, environment or "", support.lua))
end

return support
