local support = require "spec.support"

it("this build gives the golden checksums", function()
  local printed = support.run(support.lua .. " spec/matrix/golden.lua print")
  assert.equal(support.read "spec/matrix/golden.txt", printed)
end)
