--- Stands in for a client that watches a room. It joins from a save, and checks every frame.
local skynet = require "skynet"
local Room = require "rules"

---@type Room
local room
local seen = { frames = 0, hits = 0, desyncs = 0 }
local commands = {}

---@param saved string
function commands.join(saved) room = Room.New(saved) end

---@param frame Frame
---@param checksum string
function commands.frame(frame, checksum)
  room:Follow(frame)
  seen.frames, seen.hits = seen.frames + 1, seen.hits + #frame.verdicts
  if room.arena:Checksum() ~= checksum then seen.desyncs = seen.desyncs + 1 end
end

--- What it has seen since the last report.
---@return { frames: integer, hits: integer, desyncs: integer }
function commands.report()
  local report = seen
  seen = { frames = 0, hits = 0, desyncs = 0 }
  return report
end

skynet.start(function()
  skynet.dispatch("lua", function(_, _, name, ...) skynet.retpack(commands[name](...)) end)
end)
