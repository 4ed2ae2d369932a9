-- These are the lessons' lines. If several are due at once, the earliest here comes first.
-- A kind of object has its own line, in its `lesson`.
local build = require "build"
local heap = require "heap"
local modes = require "modes"
local pace = require "pace"
local rent = require "season.rent"
local tuning = require "tuning"

---@class Prompt
---@field name string The saved data remembers it by this.
---@field text string
---@field is_due? fun(): any
---@field event? string In place of `is_due`, it comes with this event, and interrupts any other lesson.
---@field is_followed? fun(): any It leaves sooner once this returns true, and at once if it has an `event`.

local BANK_KEY = game.binding("primary")

local function in_wave() return not (state.draft or state.open_page or state.wave.ending) end

local function teaches_controls() return in_wave() and modes.current().lessons end

local function in_season_wave() return state.season_mode and in_wave() end

local function is_time_short() return pace.seconds() - state.wave.clock < tuning.hud_timing.urgent_seconds end

local function in_market() return state.open_page and state.open_page.name == "market" end

---@type Prompt[]
return {
  {
    name = "move", text = "Move with " .. game.binding("x") .. " and catch the fruit",
    is_due = teaches_controls,
    is_followed = function() return state.tally.catch > 0 end,
  },
  {
    name = "lean", text = "It is about to topple! Pour it out with " .. BANK_KEY,
    event = "heap_creak",
    is_followed = function() return heap.height() == 0 end,
  },
  {
    name = "topple", text = "Toppled! Catch what you can",
    event = "heap_topple",
    is_followed = function() return #state.tumbling_fruit == 0 end,
  },
  {
    name = "bank", text = BANK_KEY .. " banks your load. The bigger, the more it pays",
    is_due = function() return teaches_controls() and #state.basket.load > 1 end,
    is_followed = function() return state.tally.bank > 0 or heap.height() > 0 end,
  },
  {
    name = "heap", text = "A heap pays more, but starts and stops rock it. Standing still calms it",
    is_due = function() return heap.height() > 0 end,
    is_followed = function() return heap.height() == 0 end,
  },
  {
    name = "burr", text = "Burrs hurt! Dodge them, or bank with no heap to shut the lid",
    is_due = function() return teaches_controls() and state.ripe[1] and state.ripe[1].kind == "burr" end,
  },
  {
    name = "pour", text = "Pouring takes a moment, and you are slow and open meanwhile",
    is_due = function() return state.basket.heap.poured end,
  },
  {
    name = "dash", text = "Hold " .. game.binding("secondary") .. " to dash",
    is_due = teaches_controls,
    is_followed = function() return input.held.secondary end,
  },
  {
    name = "rent", text = "Bank the rent before the time is up. What is left is yours to spend",
    is_due = in_season_wave,
  },
  {
    name = "order", text = "An order! Bank the load that its card asks for, and it pays extra",
    is_due = function() return in_season_wave() and state.season_mode.order end,
  },
  {
    name = "short", text = "You are short of the rent. A taller heap could make it up",
    is_due = function() return in_season_wave() and is_time_short() and rent.shortfall() > 0 end,
  },
  {
    name = "market", text = "Perks last all season, and grafts change what the trees grow",
    is_due = in_market,
  },
  {
    name = "sets", text = "Three perks of one family make a set, which multiplies every bank",
    is_due = function() return (in_market() or state.draft) and next(build.family_sizes()) end,
  },
  {
    name = "slots", text = "Your slots are full. Sell a perk to make room for another",
    is_due = function() return in_market() and #state.perks >= state.season_mode.slots end,
  },
}
