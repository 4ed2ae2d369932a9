-- A slip in a name, such as `tuning.basket.sped`, would silently do nothing. This has the host point it out.
local events = require "events"
local kinds = require "kinds"
local patterns = require "patterns"
local perks = require "perks"
local tuning = require "tuning"

local proofread = {}

local ROLES = { "fruit", "hazard", "gift" }
local KIND_FIELDS = { "role", "radius", "value", "fall", "sprite", "color", "scale", "sound", "move", "caught" }
local PERK_FIELDS = { "title", "text", "icon", "on" }
local WAVE_NEEDS = { "speed", "gap", "burrs", "room", "patterns" }

-- The entries of a list share one shape, so any wave may have a key that one of them has.
local function learn(shape, numbers)
  for key, value in pairs(numbers) do
    local name = type(key) == "number" and 1 or key
    shape[name] = type(value) ~= "table" or learn(type(shape[name]) == "table" and shape[name] or {}, value)
  end
  return shape
end

-- Mods load after this, so it has only the keys that the rules read.
local TUNING_SHAPE = learn({ waves = { { seconds = true } } }, tuning)

-- A new table is a mod's own, unless its name is nearly a known one.
local function check_keys(numbers, shape, path)
  for key, value in pairs(numbers) do
    local is_entry = type(key) == "number"
    local known = shape[is_entry and 1 or key]
    if not known and not is_entry then
      game.expect { what = "key of " .. path, name = key, among = shape, open = type(value) == "table" }
    elseif type(known) == "table" and type(value) == "table" and value ~= kinds then
      check_keys(value, known, is_entry and ("%s[%d]"):format(path, key) or path .. "." .. key)
    end
  end
end

local function require_fields(path, thing, fields)
  for _, field in ipairs(fields) do
    if thing[field] == nil then error(("%s needs the key %s"):format(path, field), 0) end
  end
end

-- A field is a mod's own too, unless it is nearly one that the kind had, or one that it could have and lacks.
local function check_kind(name, kind)
  local path, is_known, likely = "kinds." .. name, {}, {}
  for _, field in ipairs(KIND_FIELDS) do
    is_known[field], likely[field] = true, kind[field] == nil or nil
  end
  for field in pairs(TUNING_SHAPE.kinds[name] or {}) do
    likely[field] = true
  end
  for field in pairs(kind) do
    if not is_known[field] then game.expect { what = "key of " .. path, name = field, among = likely, open = true } end
  end
  require_fields(path, kind, { "role", "radius" })
  game.expect { what = "role for " .. path, name = kind.role, among = ROLES }
  game.expect { what = "sprite", name = kind.sprite or name }
  if kind.sound then game.expect { what = "sound", name = kind.sound } end
end

local function check_perk(name, perk)
  for field in pairs(perk) do
    game.expect { what = "key of perks." .. name, name = field, among = PERK_FIELDS }
  end
  if perk.icon then game.expect { what = "sprite", name = perk.icon } end
  for event in pairs(perk.on or {}) do
    game.expect { what = "event", name = event, among = events.NAMES }
  end
end

function proofread.everything()
  check_keys(tuning, TUNING_SHAPE, "tuning")
  for name, kind in pairs(kinds) do
    check_kind(name, kind)
  end
  for name, perk in pairs(perks) do
    check_perk(name, perk)
  end
  for number, wave in ipairs(tuning.waves) do
    require_fields(("tuning.waves[%d]"):format(number), wave, WAVE_NEEDS)
    for _, name in ipairs(wave.patterns) do
      game.expect { what = "pattern", name = name, among = patterns }
    end
  end
end

return proofread
