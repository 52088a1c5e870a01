local support = require "spec.support"

describe("the example", function()
  it("fishing.lua bounces off all four walls", function()
    local output = support.run(support.lua .. " examples/fishing.lua")
    for _, wall in ipairs { "LeftWall", "RightWall", "BackWall", "ForwardWall" } do
      assert.truthy(output:find(wall))
    end
  end)

  for name, lines in pairs {
    reflection = { "reflects to (4, 0, 3)" },
    grenade = { "comes back at (4.2, 5.6, 0)", "at rest after 5.83 s" },
    lambert = { "##%@@@@@%##" },
    grazing = { "tilted normal: lost", "ReflectBullet: kept" },
    round = { "caught by a shard", "shark caught by the locked shot", "cod caught by the net" },
    bricks = { "8 s: 30 bricks left", "The wall is cleared" },
    bullet_hell = { "grazes: 1, hits: 0; the bomb clears 4 of 48 shots" },
  } do
    it(name .. ".lua prints its result and draws the manual's picture", function()
      local path = ("%s/%s.svg"):format(support.build, name)
      local output = support.run(("%s examples/%s.lua %s"):format(support.lua, name, path))
      for _, line in ipairs(lines) do
        assert(output:find(line, 1, true), output)
      end
      assert(support.read(path) == support.read("docs/pictures/" .. name .. ".svg"), "stale: run make pictures")
    end)
  end
end)
