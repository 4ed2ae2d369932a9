std = "lua51"
max_line_length = 120
globals = { "init", "update", "snapshot", "reloaded", "autoplay", "hitboxes", "counters", "check_runs", "state" }
read_globals = { "game", "input" }

-- Type definitions: they declare what scripts only read, in functions with no body.
files["host/internal/starter/windfall.lua"] = { globals = { "game", "input" }, unused_args = false, ignore = { "241" } }

-- The scenes that the benchmarks run in LÖVE.
files["host/tests/bench/testdata/*-love/*.lua"] = { std = "lua51+love" }

-- A trial sets this global, to say how its bot plays.
files["host/tests/trials/testdata"] = { globals = { "TRIAL" } }

-- Samples of the language misuse variables and statements on purpose. Their syntax and spacing are still checked.
files["host/internal/vm/testdata"] = { ignore = { "1..", "2..", "3..", "4..", "5.." } }

-- These copies of released scripts must never change, and Tiled wrote the maps, so they are not linted.
exclude_files = { "host/testdata/released", "host/tests/data/testdata" }
