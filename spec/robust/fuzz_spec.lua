local support = require "spec.support"

describe("the fuzzer", function()
  it(
    "finds no fault in a short run",
    function() assert.truthy(support.run(support.lua .. " spec/robust/fuzz.lua 10000 2"):find "no fault") end
  )
end)
