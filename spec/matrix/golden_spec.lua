local support = require "spec.support"

describe("this build", function()
  it(
    "gives the golden checksum",
    function()
      assert.equal(support.read "spec/matrix/golden.txt", support.run(support.lua .. " spec/matrix/golden.lua"))
    end
  )
end)
