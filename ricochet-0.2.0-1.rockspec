rockspec_format = "3.0"
package = "ricochet"
version = "0.2.0-1"

-- There is no public home yet. `make dist` packs HEAD under this name.
source = { url = "ricochet-0.2.0.tar.gz" }

description = {
  summary = "Native vector math and bouncing bullets for gameplay scripts",
  detailed = [[
    Unity-style Vector3, Vector2, Quaternion and Mathf in C, a drop-in ReflectBullet for fishing
    games, and an Arena that flies thousands of scripted bullets in one call.
  ]],
  license = "MIT",
}

-- LuaRocks knows LuaJIT as 5.1. The build refuses 5.2.
dependencies = { "lua >= 5.1, < 5.6" }

build = {
  type = "builtin",
  modules = {
    ricochet = { sources = { "src/ricochet.c" } },
    ["ricochet.globals"] = "src/ricochet/globals.lua",
    ["ricochet.sketch"] = "src/ricochet/sketch.lua",
    ["ricochet.sketch.outline"] = "src/ricochet/sketch/outline.lua",
    ["ricochet.sketch.svg"] = "src/ricochet/sketch/svg.lua",
    ["ricochet.sketch.walls"] = "src/ricochet/sketch/walls.lua",
    ["ricochet.tolua"] = "src/ricochet/tolua.lua",
  },
  platforms = { unix = { modules = { ricochet = { libraries = { "m" } } } } },
  copy_directories = { "docs", "types" },
}

test = { type = "command", command = "make test" }
