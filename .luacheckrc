std = "max"
max_line_length = 120
exclude_files = { "build" }

files["spec"] = { std = "+busted" }
files["examples/fishing.lua"] = { read_globals = { "Vector3", "Quaternion" } }
files["examples/gameplay.lua"] = { read_globals = { "SpawnSpark" }, globals = { "Update" } }
files["examples/love-fishing"] = { globals = { "love" } }
files["bench/box2d"] = { globals = { "love" } }
files["spec/love"] = { globals = { "love" } }
-- Definitions declare arguments that no body uses, in tables that nothing reads.
files["types"] = { unused_args = false, ignore = { "241" } }
