-- The bot could play for hours and never meet a mod's boss or buy its graft.
-- So `windfall check` also plays these rehearsals: practice runs of one wave, which have all that mods have added.
local acts = require "season.acts"
local baskets = require "season.baskets"
local bosses = require "season.bosses"
local grafts = require "season.grafts"
local lists = require "lists"
local orders = require "season.orders"
local perks = require "perks"
local tuning = require "tuning"
local years = require "season.years"

local rehearsals = {}

local STEPS_PER_SECOND = 60
local SECONDS_AFTER_WAVE = 15 -- This is enough for the rent and the market.
local ORDERS_PER_WAVE = 2
local PURSE = 1e7
local MAX_RUNS = 100 -- The host takes no more.

-- Mods load after this file, so an entry that is not in this set is a mod's.
local IS_BUILT_IN = {}
for _, entries in ipairs { acts, baskets, bosses, grafts, orders, perks, years } do
  for _, entry in pairs(entries) do
    IS_BUILT_IN[entry] = true
  end
end

local function added_to(entries)
  return lists.names(entries, function(entry) return not IS_BUILT_IN[entry] end)
end

-- Deals names out to the rehearsals, `count` to each, and returns those of one rehearsal. It returns nil for none.
local function share_of(names, count, number)
  local first = (number - 1) * count + 1
  return names[first] and { unpack(names, first, math.min(first + count - 1, #names)) }
end

-- Returns the settings of a rehearsal, which are empty once nothing is left to try.
local function settings_of(number)
  local slots = math.max(tuning.season_mode.market.slots, 1)
  return {
    boss = added_to(bosses)[number],
    act = added_to(acts)[number],
    basket = added_to(baskets)[number],
    year = added_to(years)[number],
    perks = share_of(added_to(perks), slots, number),
    grafts = share_of(added_to(grafts), slots, number),
    orders = share_of(added_to(orders), ORDERS_PER_WAVE, number),
  }
end

---Returns the rehearsals. There are none if no mod has added anything.
---@return CheckRun[]
function rehearsals.all()
  local runs = {}
  local settings = settings_of(1)
  while next(settings) and #runs < MAX_RUNS do
    local boss, act = bosses[settings.boss] or {}, acts[settings.act] or {}
    local seconds = boss.wave and boss.wave.seconds or tuning.season_mode.boss_seconds
    settings.wave = (boss.act or act.act or 1) * tuning.season_mode.waves_per_act
    settings.points = PURSE
    table.insert(runs, {
      mode = "season",
      ticks = seconds < math.huge and math.ceil((seconds + SECONDS_AFTER_WAVE) * STEPS_PER_SECOND) or nil,
      saved = { rehearsal = settings },
    })
    settings = settings_of(#runs + 1)
  end
  return runs
end

return rehearsals
