-- This file lists the fields that a perk, a boss and each other kind of entry may have, and checks every entry.
local acts = require "season.acts"
local baskets = require "season.baskets"
local bosses = require "season.bosses"
local checks = require "proofread_fields"
local families = require "families"
local feats = require "feats"
local grafts = require "season.grafts"
local kinds = require "kinds"
local lists = require "lists"
local orders = require "season.orders"
local patterns = require "patterns"
local perks = require "perks"
local plan = require "season.plan"
local progress = require "progress"
local tuning = require "tuning"
local years = require "season.years"

local entries = {}

-- The season does without a built-in pattern that a mod has removed, so its name is no mistake.
local BUILT_IN_PATTERNS = lists.names(patterns)

local function count_acts() return plan.act_number(#tuning.season_mode.waves) end

-- A mod may shorten the season, and then the later acts and bosses are no mistake.
local BUILT_IN_ACT_COUNT = count_acts()

local function pattern_names()
  local names = lists.names(patterns)
  for _, name in ipairs(BUILT_IN_PATTERNS) do
    if not patterns[name] then table.insert(names, name) end
  end
  return names
end

local function family_names()
  local names = {}
  for i, family in ipairs(families) do
    names[i] = family.name
  end
  return names
end

local function name_in(what, names)
  return checks.name_of(what, function() return names end)
end

local anything = checks.anything
local number = checks.of_type("number")
local text = checks.of_type("string")
local callback = checks.of_type("function")
local switch = checks.of_type("boolean")
local amount = checks.at_least(0)
local count = checks.counting()
local sprite = checks.name_of("sprite")
local sound = checks.name_of("sound")
local on = checks.listeners
local pattern_list = checks.list_of(checks.name_of("pattern", pattern_names), true)
local act_number = checks.counting(function() return math.max(count_acts(), BUILT_IN_ACT_COUNT) end)
local rarity = checks.name_of("rarity", function() return tuning.season_mode.market.rarities end)

---These are the fields of each class, by the name that the class has in the annotations.
---@type table<string, table<string|integer, FieldCheck>>
local FIELDS = {}
entries.FIELDS = FIELDS

FIELDS.Perk = {
  title = anything, text = anything, icon = sprite, on = on,
  family = checks.name_of("family", family_names), rarity = rarity, price = amount,
  is_offered = callback, season_only = switch, memory = checks.memory, status = callback,
}

FIELDS.Family = { name = text, title = text, sign = text, color = anything }

FIELDS.Feat = {
  title = text, text = text, goal = checks.at_least(1), measure = callback,
  event = name_in("event for a feat", progress.FEAT_EVENTS),
}

FIELDS.WaveTuning = {
  title = text, speed = amount, gap = amount, burrs = amount, room = amount, patterns = pattern_list,
  seconds = amount, calm_seconds = amount, reach = amount,
}

FIELDS.Phase = {
  says = text, every = amount, warning_seconds = amount, aim = callback, strike = callback, on = on,
  warn_sound = sound, strike_sound = sound,
}

FIELDS.BossPart = {
  sprite = sprite, x = number, y = number, scale = number, color = anything, mirrored = switch,
  turn = text, grow = text, from_phase = count, to_phase = count,
  moods = checks.table_of { idle = switch, warning = switch, strike = switch },
}

local place = checks.table_of({ x = number, y = number }, { "x", "y" })

FIELDS.BossLook = {
  home = place, exit = place, pose = callback, strike_seconds = amount, draw = callback,
  parts = checks.list_of(checks.table_of(FIELDS.BossPart, { "sprite" })),
}

local function phase(path, value)
  checks.table_of(FIELDS.Phase)(path, value)
  local never_attacks = (value.aim or value.strike) and value.every == nil
  if never_attacks then error(path .. " needs the key every, or it never attacks", 0) end
end

FIELDS.Boss = {
  act = act_number, title = text, text = text, icon = sprite, music = sound, on = on,
  warn_sound = sound, strike_sound = sound,
  sprite = sprite, look = checks.table_of(FIELDS.BossLook),
  wave = checks.table_of(FIELDS.WaveTuning),
  phases = checks.list_of(phase, true),
}

FIELDS.Sky = {
  anything, anything, anything, -- These are its three colours.
  light = anything, stars = amount, sun_x = number, sun_y = number, moon_x = number, moon_y = number,
  clouds = amount, cloud_color = anything,
}

FIELDS.Weather = { sprite = sprite, count = amount, vx = number, vy = number, sway = number, color = anything }

FIELDS.Scenery = {
  clouds = sprite, land = sprite, trunk = sprite, ground = sprite, canopy = sprite, sprig = sprite,
  skies = checks.list_of(checks.table_of(FIELDS.Sky, { 1, 2, 3 }), true),
  weather = checks.table_of(FIELDS.Weather, { "sprite" }),
}

FIELDS.Act = {
  act = act_number, title = text, almanac_text = text, music = sound, patterns = pattern_list, on = on,
  scenery = checks.table_of(FIELDS.Scenery),
}

FIELDS.Order = {
  text = text, pay = amount, first_wave = count, is_met = callback, is_spoilt = callback,
  picture = checks.list_of(name_in("kind of object", kinds)),
}

FIELDS.Graft = {
  title = text, text = text, icon = sprite, price = amount, most = count, is_offered = callback, on = on,
}

FIELDS.BasketKind = { title = text, text = text, sprite = sprite, feat = name_in("feat", feats), on = on }

FIELDS.Year = { text = text, on = on }

FIELDS.Practice = {
  wave = count, phase = count, year = checks.counting(function() return #years end), points = amount,
  boss = name_in("boss", bosses), act = name_in("act", acts), basket = name_in("basket", baskets),
  perks = checks.list_of(name_in("perk", perks)),
  grafts = checks.list_of(name_in("graft", grafts)),
  orders = checks.list_of(name_in("order", orders)),
}

local function check_each(path, named_entries, fields, needed)
  local check = checks.table_of(fields, needed)
  local is_list = named_entries == families or named_entries == years
  for key, entry in pairs(named_entries) do
    if type(key) ~= "string" and not is_list then
      error(("each entry of %s needs a name, as in %s.mine = { ... }"):format(path, path), 0)
    end
    check(type(key) == "number" and ("%s[%d]"):format(path, key) or path .. "." .. key, entry)
  end
end

-- A mod may have a `tuning.practice` of its own. One with none of our fields is only searched for near misses.
local function check_practice(settings)
  checks.of_type("table")("tuning.practice", settings)
  for key in pairs(settings) do
    if FIELDS.Practice[key] then return checks.table_of(FIELDS.Practice)("tuning.practice", settings) end
  end
  for key in pairs(settings) do
    game.expect { what = "key of tuning.practice", name = key, among = FIELDS.Practice, open = true }
  end
end

---Checks every entry, and the settings for practice.
function entries.check_all()
  check_each("families", families, FIELDS.Family, { "name", "title", "sign", "color" })
  check_each("perks", perks, FIELDS.Perk)
  check_each("feats", feats, FIELDS.Feat, { "title", "text", "goal", "event", "measure" })
  check_each("bosses", bosses, FIELDS.Boss, { "title", "text", "phases" })
  check_each("acts", acts, FIELDS.Act, { "title", "patterns" })
  check_each("orders", orders, FIELDS.Order, { "text", "is_met" })
  check_each("grafts", grafts, FIELDS.Graft, { "title", "text", "icon" })
  check_each("baskets", baskets, FIELDS.BasketKind, { "title", "text" })
  check_each("years", years, FIELDS.Year, { "text" })
  check_practice(tuning.practice or {})
end

return entries
