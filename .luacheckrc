std = "max"
max_line_length = 120
exclude_files = { "build" }

files["spec"] = { std = "+busted" }
files["examples"] = { read_globals = { "Vector3", "Quaternion" } }
-- Definitions declare arguments that no body uses.
files["types"] = { unused_args = false }
