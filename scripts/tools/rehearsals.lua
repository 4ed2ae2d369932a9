-- The bot could play for hours and never meet a mod's boss or buy its graft.
-- So `windfall check` also plays these rehearsals: practice runs of one wave, which have all that mods have added.
-- Each phase of a mod's boss gets a short rehearsal too, so that even a brief check calls its `aim` and `strike`.
local acts = require "season.acts"
local baskets = require "season.baskets"
local bosses = require "season.bosses"
local events = require "events"
local grafts = require "season.grafts"
local lists = require "lists"
local orders = require "season.orders"
local perks = require "perks"
local practice = require "practice"
local tuning = require "tuning"
local years = require "season.years"

local rehearsals = {}

local STEPS_PER_SECOND = 60
local SECONDS_AFTER_WAVE = 15 -- This is enough for the rent and the market.
local PHASE_SECONDS = 10 -- The rehearsal of a phase lasts this long.
local HURRY_AFTER_SECONDS = 3 -- By now there is fruit in the air, which an `aim` may count on.
local HURRIED_SECONDS = 0.5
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

local function run_of(settings, seconds)
  local boss, act = bosses[settings.boss] or {}, acts[settings.act] or {}
  settings.wave = (boss.act or act.act or 1) * tuning.season_mode.waves_per_act
  settings.points = PURSE
  return {
    mode = "season",
    ticks = seconds < math.huge and math.ceil(seconds * STEPS_PER_SECOND) or nil,
    saved = { rehearsal = settings },
  }
end

---Returns the rehearsals. There are none if no mod has added anything.
---@return CheckRun[]
function rehearsals.all()
  local runs = {}
  local settings = settings_of(1)
  while next(settings) and #runs < MAX_RUNS do
    local boss = bosses[settings.boss] or {}
    local seconds = boss.wave and boss.wave.seconds or tuning.season_mode.boss_seconds
    table.insert(runs, run_of(settings, seconds + SECONDS_AFTER_WAVE))
    settings = settings_of(#runs + 1)
  end
  for _, name in ipairs(added_to(bosses)) do
    for phase = 1, math.min(#bosses[name].phases, MAX_RUNS - #runs) do
      table.insert(runs, run_of({ boss = name, phase = phase }, PHASE_SECONDS))
    end
  end
  return runs
end

-- Until an attack has landed, a warning is cut short, and an `aim` that has skipped its attack is soon asked again.
local function hurry_first_attack()
  local fight = state.season_mode and state.season_mode.fight
  if not fight or fight.last_attack or fight.phase_age < HURRY_AFTER_SECONDS then return end
  if fight.attack then
    fight.attack.seconds_left = math.min(fight.attack.seconds_left, HURRIED_SECONDS)
  else
    fight.wait = math.min(fight.wait, HURRIED_SECONDS)
  end
end

-- `strike` is called only for a basket in reach, and the bot might never be there.
local function stand_in_the_way(attack)
  state.basket.x = attack.x or state.basket.x
end

if (practice.rehearsal() or {}).phase then
  events.after("step", hurry_first_attack)
  events.after("boss_strike", stand_in_the_way)
end

return rehearsals
