-- The season is a mode of twelve waves in three acts. Rent is due after each wave, and the market opens after that.
-- This file starts a season, and passes events on to its basket, year, grafts, act and boss.
local acts = require "season.acts"
local baskets = require "season.baskets"
local bosses = require "season.bosses"
local events = require "events"
local grafts = require "season.grafts"
local lists = require "lists"
local market = require "season.market"
local modes = require "modes"
local pages = require "pages"
local plan = require "season.plan"
local practice = require "practice"
local progress = require "progress"
local rent = require "season.rent"
local start_page = require "season.pages.start"
local tuning = require "tuning"
local years = require "season.years"
require "season.fight" -- These three need no variable: they only add event listeners and kinds.
require "season.kinds"
require "season.order_card"

local season = {}

---@class Season
---@field basket string A name in `baskets`.
---@field year integer
---@field acts string[] The name of each act.
---@field bosses string[] The name of each act's boss.
---@field grafts string[]
---@field slots integer How many perks the player may own.
---@field spent integer What has gone on rent and in the market. The purse is the score less this.
---@field paid_for table<string, integer> What each perk cost.
---@field market Market
---@field last_payment? Payment
---@field order? OpenOrder
---@field orders_to_come OpenOrder[]
---@field order_wait number Seconds until the next order.
---@field only_orders? string[] In a practice run, no other orders come in.
---@field early_boss_wave? integer In a practice run, this wave has a boss too.
---@field first_phase? integer In a practice run, the next boss begins in this phase.
---@field wave_plan WaveTuning The numbers of the current wave.
---@field fight? Fight
---@field is_evicted? boolean It is true once the last rent was missed.

---@class (partial) State
---@field season_mode? Season It exists only in a season.

-- Picks one of the entries that are meant for an act. An act that has none of its own gets any.
local function pick_for_act(entries, number)
  local fitting = lists.names(entries, function(entry) return (entry.act or number) == number end)
  return lists.random(fitting) or lists.random(lists.names(entries))
end

---Sets a season up, if the mode is one.
function season.init()
  if not modes.current().season then return end
  local settings = practice.settings()
  local self = {
    basket = settings.basket or "wicker",
    year = settings.year or 1,
    acts = {},
    bosses = {},
    grafts = { unpack(settings.grafts or {}) },
    slots = tuning.season_mode.market.slots,
    spent = -(settings.points or 0),
    paid_for = {},
    market = { offers = {}, rerolls = 0 },
    orders_to_come = {},
    order_wait = 0,
    only_orders = settings.orders and { unpack(settings.orders) },
    early_boss_wave = settings.boss and practice.first_wave(),
    first_phase = settings.phase,
  }
  for number = 1, plan.act_number(modes.last_wave() or 1) do
    self.acts[number] = pick_for_act(acts, number)
    self.bosses[number] = pick_for_act(bosses, number)
  end
  local first_act = plan.act_number(practice.first_wave())
  self.acts[first_act] = settings.act or self.acts[first_act]
  self.bosses[first_act] = settings.boss or self.bosses[first_act]
  state.season_mode = self
end

---Lets the player choose a basket and a year. The very first run, and a practice run, start at once.
function season.begin()
  if not state.season_mode then return end
  local has_played = progress.has_played() or game.option("open_all")
  if has_played and not progress.is_practice() then
    start_page.open()
  else
    events.emit("season_start", state.season_mode)
  end
end

---Takes the rent at the end of a wave.
---@param is_last_wave boolean
function season.collect_rent(is_last_wave)
  local is_paid = rent.collect()
  if is_last_wave and not is_paid then state.season_mode.is_evicted = true end
end

---Opens the market.
---@param seed integer It decides what is offered.
function season.open_market(seed)
  market.stock(seed)
  pages.open("market")
end

-- An entry is missing if an edit removed it, or if its mod was switched off.
local function tell(entry, name, event)
  local listener = entry and entry.on and entry.on[name]
  if listener then listener(event) end
end

local function tell_entries_in_play(name, event)
  local self = state.season_mode
  if not (self and state.wave) then return end
  tell(baskets[self.basket], name, event)
  -- Each year keeps the hardships of the years before it.
  for year = 2, self.year do
    tell(years[year], name, event)
  end
  tell(acts[self.acts[plan.act_number(state.wave.number)]], name, event)
  for i = 1, #self.grafts do
    tell(grafts[self.grafts[i]], name, event)
  end
  local boss = self.fight and bosses[self.fight.boss]
  if boss then
    tell(boss, name, event)
    tell(boss.phases[self.fight.phase], name, event)
  end
end

local function all_entries()
  local all = {}
  for _, entries in ipairs { baskets, years, acts, grafts, bosses } do
    for _, entry in pairs(entries) do
      table.insert(all, entry)
    end
  end
  for _, boss in pairs(bosses) do
    for _, phase in ipairs(boss.phases or {}) do
      table.insert(all, phase)
    end
  end
  return all
end

events.on_all(tell_entries_in_play, all_entries)

events.after("season_end", function(outcome)
  if outcome.has_won then progress.win_year(state.season_mode.year) end
end)

events.after("wave", function()
  local act = state.season_mode and plan.act()
  if not act then return end
  progress.find("acts", state.season_mode.acts[plan.act_number(state.wave.number)])
  local boss = plan.boss()
  game.music(boss and boss.music or act.music or "music", { fade = 2 })
end)

return season
