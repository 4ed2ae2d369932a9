std = "lua51"
max_line_length = 120
globals = { "init", "update", "snapshot", "reloaded", "autoplay", "state" }
read_globals = { "game", "input" }

-- Type definitions: they declare what scripts only read, in functions with no body.
files["host/internal/rules/windfall.lua"] = { globals = { "game", "input" }, unused_args = false }

-- Samples do on purpose what a linter warns of. goto is beyond Lua 5.1.
files["host/internal/vm/testdata"] = { ignore = { "[1-6]%d%d" } }
