-- Plays every committed save, and fails unless each gives its checksums. It needs no busted, so
-- that every build of the matrix can run it.
local room = require "spec.saves.v1.room"

local wanted = io.lines "spec/saves/v1/checksums.txt"
for _, name in ipairs(room.SAVES) do
  local got, want = room.play(name), wanted()
  assert(got == want, ("the checksum is %s, not %s"):format(got, want))
end
