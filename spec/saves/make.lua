-- Writes the saves of version 1 and their checksums. A released save is the proof that later
-- releases can still read it, so this refuses to replace one.
local room, scenes = require "spec.saves.v1.room", require "spec.saves.scenes"
local RELEASE = "0.2.0"

local tags = assert(io.popen("git tag --list " .. RELEASE .. " v" .. RELEASE)):read "*a"
assert(require("ricochet")._VERSION == RELEASE and tags == "", "these saves are released, and are never made again")

local function write(name, bytes)
  local file = assert(io.open("spec/saves/v1/" .. name, "wb"))
  assert(file:write(bytes))
  assert(file:close())
end

local lines = {}
for i, name in ipairs(room.SAVES) do
  write(name .. ".save", scenes[name]())
  lines[i] = room.play(name) .. "\n"
end
write("checksums.txt", table.concat(lines))
