-- A misspelt name, such as `tuning.basket.sped`, would silently do nothing. This file looks for such names.
-- It passes them to `game.expect`, which warns in the console and in `windfall check`.
local checks = require "proofread_fields"
local entries = require "proofread_entries"
local kinds = require "kinds"
local patterns = require "patterns"
local tuning = require "tuning"

local proofread = {}

local ROLES = { "fruit", "hazard", "gift" }
local KIND_FIELDS = {
  "role", "radius", "value", "fall", "sprite", "color", "scale", "sound", "move", "caught",
  "tags", "title", "almanac_text", "lesson", "lands_as_planned",
}
local REQUIRED_IN_KIND = { "role", "radius" }
local REQUIRED_IN_WAVE = { "speed", "gap", "burrs", "room", "patterns" }
local REQUIRED_IN_SEASON_WAVE = { "rent", "speed", "gap", "burrs", "room" }

-- A schema has the same keys as the table that it describes. Each holds true, or the schema of a nested table.
-- All entries of a list share the schema at index 1, so any wave may have a key that some other wave has.
local function schema_key(key)
  if type(key) == "number" then return 1 end
  return key
end

local function add_to_schema(schema, values)
  for key, value in pairs(values) do
    local name = schema_key(key)
    if type(value) == "table" then
      if type(schema[name]) ~= "table" then schema[name] = {} end
      add_to_schema(schema[name], value)
    else
      schema[name] = true
    end
  end
end

-- Mods load after this file, so the schema has only the keys that the rules read.
-- A wave may also have `seconds`, although no built-in wave does.
local TUNING_SCHEMA = {
  waves = { { seconds = true, reach = true } },
  season_mode = { waves = { { seconds = true, reach = true, title = true, patterns = {} } } },
}
add_to_schema(TUNING_SCHEMA, tuning)
TUNING_SCHEMA.practice = true -- It has a check of its own.

local function check_keys(values, schema, path)
  for key, value in pairs(values) do
    local is_list_entry = type(key) == "number"
    local is_table = type(value) == "table"
    local expected = schema[schema_key(key)]
    if not expected and not is_list_entry then
      -- A mod may add a table of its own, so a new table is only reported if its name is close to a known one.
      game.expect { what = "key of " .. path, name = key, among = schema, open = is_table }
    elseif is_table and type(expected) == "table" and value ~= kinds then -- Kinds have their own check, below.
      local format = is_list_entry and "%s[%d]" or "%s.%s"
      check_keys(value, expected, format:format(path, key))
    end
  end
end

-- A mod may add its own fields to a kind. A new field is only reported if its name is close to a likely one:
-- a standard field that this kind lacks, or a field that it had before mods loaded.
local function check_kind_fields(path, name, kind)
  local is_standard = {}
  local likely = {}
  for _, field in ipairs(KIND_FIELDS) do
    is_standard[field] = true
    if kind[field] == nil then likely[field] = true end
  end
  for field in pairs(TUNING_SCHEMA.kinds[name] or {}) do
    likely[field] = true
  end

  for field in pairs(kind) do
    if not is_standard[field] then
      game.expect { what = "key of " .. path, name = field, among = likely, open = true }
    end
  end
end

local function check_kind(name, kind)
  local path = "kinds." .. name
  check_kind_fields(path, name, kind)
  checks.require_keys(path, kind, REQUIRED_IN_KIND)
  game.expect { what = "role for " .. path, name = kind.role, among = ROLES }
  game.expect { what = "sprite", name = kind.sprite or name }
  if kind.sound then game.expect { what = "sound", name = kind.sound } end
end

local function check_waves(path, waves, needed)
  for number, wave in ipairs(waves) do
    checks.require_keys(("%s[%d]"):format(path, number), wave, needed)
    for _, name in ipairs(wave.patterns or {}) do
      game.expect { what = "pattern", name = name, among = patterns }
    end
  end
end

---Checks the names in the tuning, the kinds, the waves and all other entries. Call it after all mods have loaded.
function proofread.everything()
  check_keys(tuning, TUNING_SCHEMA, "tuning")
  for name, kind in pairs(kinds) do
    check_kind(name, kind)
  end
  check_waves("tuning.waves", tuning.waves, REQUIRED_IN_WAVE)
  check_waves("tuning.season_mode.waves", tuning.season_mode.waves, REQUIRED_IN_SEASON_WAVE)
  entries.check_all()
end

return proofread
