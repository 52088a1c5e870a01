--- Runs Debian's busted on Lua 5.5, for which it is not packaged. Its C dependencies get just enough
--- of a stand-in to find spec files, and its loops get variables that they may assign to.
local BUSTED_FOLDER = "/usr/share/lua/5.4/"

---@param command string
---@return fun(): string?
local function linesOf(command)
  local pipe = assert(io.popen(command))
  local text = pipe:read "a"
  pipe:close()
  return text:gmatch "[^\n]+"
end

package.loaded.term = { isatty = function() return false end }
package.loaded.system = { gettime = os.time, monotime = os.clock }
package.loaded.lfs = {
  currentdir = function() return linesOf "pwd"() end,
  chdir = function(folder) return folder == "." end,
  dir = function(folder) return linesOf(("ls -A '%s'"):format(folder)) end,
  attributes = function(path, field)
    local mode =
      linesOf(("if [ -d '%s' ]; then echo directory; elif [ -e '%s' ]; then echo file; fi"):format(path, path))()
    return field and mode or mode and { mode = mode }
  end,
}

table.insert(package.searchers, function(name)
  local path = package.searchpath(name, BUSTED_FOLDER .. "?.lua;" .. BUSTED_FOLDER .. "?/init.lua")
  if not path then return end
  local text = io.lines(path, "a")()
  local source = text:gsub("(%f[%w]for +([%w_]+)[%w_, ]* in [^\n]- do%f[%W])", "%1 local %2 = %2;")
  return assert(load(source, "@" .. path))
end)

require "busted.runner" { standalone = false }
