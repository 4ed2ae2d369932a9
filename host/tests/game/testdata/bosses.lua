local bank = require "bank"
local bosses = require "season.bosses"
local build = require "build"
local heap = require "heap"
local lists = require "lists"
local objects = require "objects"
local pace = require "pace"
local perks = require "perks"
local stage = require "stage"
local tuning = require "tuning"

local case, equal, more, heard = stage.case, stage.equal, stage.more, stage.heard
local warning, strike = stage.wait_for_event("boss_warn"), stage.wait_for_event("boss_strike")
local noted

local function shut_the_lid() state.basket.shut = 10 end

for _, name in ipairs(lists.names(bosses)) do
  local warned_at
  case { name .. " goes through its phases, and shows each attack first", practice = { boss = name }, falling = true,
    on = {
      hit = function(hit) hit.lives = 0 end,
      boss_warn = function() warned_at = state.wave.clock end,
      boss_strike = function() more(state.wave.clock - warned_at, 0.49) warned_at = nil end,
    },
    stage.wait_for_event("wave_end"),
    function()
      equal(#heard("boss_phase"), #bosses[name].phases)
      more(#heard("boss_strike"), 2)
      equal(state.season_mode.fight, nil)
    end }
end

case { "each act ends with one of its own bosses", practice = { wave = tuning.season_mode.waves_per_act }, function()
  equal(state.season_mode.fight.boss, state.season_mode.bosses[1])
  for act, name in ipairs(state.season_mode.bosses) do
    equal(bosses[name].act, act)
  end
end }

case { "practice can begin in a later phase", practice = { boss = "boar", phase = 2 }, 1,
  function()
    equal(state.season_mode.fight.phase, 2)
    equal(#heard("boss_phase"), 2)
    equal(state.season_mode.first_phase, nil)
  end }

case { "a phase beyond the last counts as the last", practice = { boss = "boar", phase = 9 }, 1,
  function() equal(state.season_mode.fight.phase, #bosses.boar.phases) more(pace.seconds(), state.wave.clock) end }

case { "no lesson covers a practice fight", practice = { boss = "boar" }, 30,
  function() equal(state.shown_lesson, nil) end }

-- The magpie aims at the highest fruit, so it needs one that stays in the air.
local function tempt_the_magpie()
  stage.carry(6)
  objects.drop { kind = "apple", x = state.basket.x, on_path = true }
  objects.update = function() end
end

case { "the magpie steals", practice = { boss = "magpie" }, tempt_the_magpie, strike,
  function() more(6, #state.basket.load) end }

case { "the lid keeps the magpie out", practice = { boss = "magpie" }, tempt_the_magpie, warning, shut_the_lid, strike,
  function() equal(#state.basket.load, 6) end }

case { "the magpie can be dodged", practice = { boss = "magpie" }, tempt_the_magpie, warning,
  function() state.basket.x = 100 end, strike, function() equal(#state.basket.load, 6) end }

case { "the boar jolts the heap, and shakes fruit loose", practice = { boss = "boar" },
  function() stage.carry_heap(2) end, warning, function() equal(heap.danger(), 0) end, strike,
  function() more(state.basket.heap.lean_speed * heard("boss_strike")[1].side, 0) more(#state.path.drops, 0) end }

case { "the gale leans the heap, and lets it go", practice = { boss = "gale" },
  function() stage.carry_heap(4) end, strike, 60,
  function() more(state.basket.heap.lean * heard("boss_strike")[1].side, 0) end,
  stage.wait_for_event("boss_warn", 2), function() equal(state.basket.heap.wind, 0) end }

case { "the wasp queen spoils the load", practice = { boss = "wasp_queen" }, function() stage.carry(1) end, strike,
  function() more(10, bank.worth()) end }

case { "the lid keeps the swarm out", practice = { boss = "wasp_queen" }, function() stage.carry(1) end,
  warning, shut_the_lid, strike, function() equal(bank.worth(), 10) end }

case { "the frost makes the basket slide", practice = { boss = "frost" }, function() stage.hold { x = 1 } end, 20,
  function() stage.hold {} noted = state.basket.x end, 20, function() more(state.basket.x, noted + 10) end }

local function own_a_perk()
  perks.double = { on = { appraise = function(appraisal) appraisal.factor = 2 end } }
  build.add("double")
  stage.carry(1)
end

case { "the owl puts a perk to sleep for a while", practice = { boss = "owl" }, own_a_perk, strike,
  function() equal(bank.worth(), 10) end,
  stage.wait_for_event("boss_warn", 2), function() equal(bank.worth(), 20) end }

case { "perks wake when the owl's wave ends", practice = { boss = "owl" }, own_a_perk, strike,
  stage.run_out_the_clock, 1, function() equal(next(state.sleeping_perks), nil) end }

case { "a boss may vanish in mid-fight", practice = { boss = "boar" }, warning,
  function() bosses.boar = nil state.wave.clock = pace.seconds() - 3 end, stage.wait_for_event("wave_end"),
  function() equal(#heard("boss_strike"), 0) end }
