local acts = require "season.acts"
local bank = require "bank"
local baskets = require "season.baskets"
local build = require "build"
local events = require "events"
local feats = require "feats"
local grafts = require "season.grafts"
local lists = require "lists"
local orders = require "season.orders"
local path = require "path"
local perks = require "perks"
local progress = require "progress"
local rent = require "season.rent"
local results = require "results"
local stage = require "stage"
local tuning = require "tuning"
local waves = require "waves"
local years = require "season.years"

local case, equal, more, heard = stage.case, stage.equal, stage.more, stage.heard
local SEASON = tuning.season_mode
local LAST_WAVE = #SEASON.waves

local function page() return state.open_page and state.open_page.name end

-- The rent

case { "the rent comes out of the purse, and not the score", mode = "season",
  function() state.score = rent.due() + 70 stage.run_out_the_clock() end, 1,
  function()
    equal(rent.purse(), 70)
    equal(state.score, rent.round(SEASON.waves[1].rent) + 70)
    equal(state.lives, tuning.lives)
    equal(page(), "market")
  end }

case { "the last load counts towards the rent", mode = "season",
  function() state.score = rent.due() - 1 stage.carry(1) stage.run_out_the_clock() end, 1,
  function() equal(heard("rent_pay")[1].is_paid, true) end }

case { "falling short costs one life, and leaves a little", mode = "season", stage.run_out_the_clock, 60,
  function()
    equal(state.lives, tuning.lives - 1)
    equal(rent.purse(), rent.price_of(SEASON.market.short_coins))
    equal(page(), "market")
  end }

case { "falling short on the last life ends the season", mode = "season",
  function() state.lives = 1 stage.run_out_the_clock() end, stage.wait_for_event("season_end"),
  function() equal(heard("season_end")[1].has_won, false) equal(page(), "results") end }

case { "missing the last rent loses", practice = { wave = LAST_WAVE },
  stage.run_out_the_clock, stage.wait_for_event("season_end"),
  function() equal(results.has_won(), false) more(state.lives, 0) end }

case { "paying the last rent wins, and opens the next year", mode = "season",
  function() state.wave.number, state.score = LAST_WAVE, 1e9 stage.run_out_the_clock() end,
  stage.wait_for_event("season_end"),
  function() equal(results.has_won(), true) equal(progress.latest_year(), 2) end }

case { "a season that a mod has ended takes no rent", mode = "season", on = { wave_end = waves.finish },
  stage.run_out_the_clock, 1, function() equal(state.lives, tuning.lives) equal(page(), nil) end }

case { "full banks earn no lives", mode = "season",
  function() stage.carry_heap(0) bank.cash_in() equal(state.basket.full_banks, 0) end }

-- Orders

local function add_order()
  orders.two = { text = "Two", pay = 3, is_met = function(load) return #load == 2 end }
  state.season_mode.orders_to_come = { { name = "two", seconds_left = SEASON.orders.seconds } }
end

case { "an order pays once, for the load that it asks for", mode = "season",
  add_order, stage.wait_for_event("order_open"),
  function()
    stage.carry(1) bank.cash_in()
    equal(state.score, 10)
    stage.carry(2) bank.cash_in()
    stage.carry(2) bank.cash_in()
    equal(state.score, 50 + rent.round(rent.due() * SEASON.orders.pay * 3))
  end }

case { "an order lapses, and the next one comes", mode = "season", stage.wait_for_event("order_open", 2),
  function()
    equal(#heard("order_lapse"), 1)
    assert(heard("order_open")[1].name ~= heard("order_open")[2].name)
    equal(state.score, 0)
  end }

case { "each order can be met, but not by any load", mode = "season", function()
  local mixes = { { "apple" }, { "pear" }, { "golden" }, { "apple", "pear", "golden" } }
  for name, order in pairs(orders) do
    local can_be_met = false
    for _, mix in ipairs(mixes) do
      local load, is_spoilt = {}, false
      for count = 1, 30 do
        load[count] = { kind = mix[count % #mix + 1], value = 10 }
        is_spoilt = is_spoilt or (order.is_spoilt and order.is_spoilt(load))
        assert(not (is_spoilt and order.is_met(load)), name .. " is met by a spoilt load")
        can_be_met = can_be_met or order.is_met(load)
      end
    end
    assert(can_be_met and not order.is_met(stage.load_of(1)), name)
  end
end }

-- Grafts and acts

-- Returns how many of each kind are planned in a long stretch of the path.
-- Events are slow before the first step, so a case lets some steps pass before it calls this.
local function crop()
  math.randomseed(1)
  local counts = setmetatable({}, { __index = function() return 0 end })
  for _ = 1, 40 do
    path.init()
    for _ = 1, 8 do
      path.fruit(path.x())
      path.beside("burr", 100)
    end
    for _, drop in ipairs(state.path.drops) do
      counts[drop.kind] = counts[drop.kind] + 1
    end
  end
  return counts
end

local GROWS_MORE = {
  pear_stock = "pear", cherry_stock = "season_cherry", golden_bough = "golden", late_bloom = "apple", thyme = "clock",
}
for _, name in ipairs(lists.names(grafts)) do
  case { "the graft " .. name, mode = "season", 2, function()
    -- With chance left to the graft alone, nothing else can make the difference.
    state.season_mode.acts = {}
    tuning.path.pear_chance, tuning.rests.golden_chance, tuning.rests.clock_chance = 0, 0, 0
    local without = crop()
    state.season_mode.grafts = { name }
    if name == "thornless" then return more(without.burr, crop().burr) end
    local kind = assert(GROWS_MORE[name], "this graft has no test")
    more(crop()[kind], without[kind])
  end }
end

for _, name in ipairs(lists.names(acts)) do
  case { "the act " .. name .. " grows things of its own", practice = { act = name }, 2, function()
    local with = crop()
    state.season_mode.acts = {}
    local without = crop()
    more(#lists.names(with, function(_, kind) return without[kind] == 0 end), 0)
  end }
end

-- Baskets and years

local function order_pay() return events.emit("order_fill", { order = "any", points = 100 }).points end

local BASKET_TESTS = {
  wicker = function(basket) equal(basket.width, tuning.basket.width) equal(basket.heap.sway, 1) end,
  pail = function(basket)
    equal(basket.capacity, stage.number_in(baskets.pail.text))
    more(tuning.basket.width, basket.width)
  end,
  tray = function(basket)
    equal(basket.capacity, stage.number_in(baskets.tray.text))
    more(basket.width, tuning.basket.width)
    more(1, basket.heap.sway)
    more(tuning.heap.pour.per_second, basket.heap.pour_speed)
  end,
  hamper = function() more(order_pay(), 100) more(10, bank.quote(stage.load_of(1))) end,
  barrow = function(basket) equal(state.season_mode.slots, SEASON.market.slots + 1) more(basket.slide_seconds, 0) end,
}
for _, name in ipairs(lists.names(baskets)) do
  case { "the basket " .. name, practice = { basket = name }, 1, function()
    assert(BASKET_TESTS[name], "this basket has no test")(state.basket)
    equal(progress.is_open(baskets[name].feat), name == "wicker")
  end }
end

-- Each of these is larger in a harder year.
local function hardships(year)
  local season = state.season_mode
  season.year, season.slots = year, SEASON.market.slots
  events.emit("season_start", season)
  require("basket").measure()
  return { rent.due(), rent.price_of(10), state.basket.heap.sway, -season.slots }
end

for year = 2, #years do
  case { "year " .. year .. " adds a hardship to those before", mode = "season", function()
    local before, is_harder = hardships(year - 1), false
    for i, value in ipairs(hardships(year)) do
      assert(value >= before[i])
      is_harder = is_harder or value > before[i]
    end
    assert(is_harder)
  end }
end

-- Feats and practice

local function bank_a_tall_order()
  stage.carry(feats.tall_order.goal)
  bank.cash_in()
end

case { "a feat is done once, and opens what names it", bank_a_tall_order, bank_a_tall_order, function()
  equal(#heard("feat_done"), 1)
  equal(progress.is_open("tall_order"), true)
end }

case { "practice unlocks nothing", practice = { wave = LAST_WAVE, points = 1e9 },
  bank_a_tall_order, stage.run_out_the_clock, stage.wait_for_event("season_end"),
  function()
    equal(results.has_won(), true)
    equal(progress.is_open("tall_order"), false)
    equal(progress.latest_year(), 1)
  end }

for _, mode in ipairs { "harvest", "season", "together", "endless", "daily" } do
  case { "practice begins anywhere in " .. mode, mode = mode, practice = { wave = 5, perks = lists.names(perks) },
    function()
      equal(state.wave.number, 5)
      equal(#heard("pick"), #lists.names(perks))
      stage.carry(3)
      stage.run_out_the_clock()
    end,
    stage.wait_for_event("wave_end"), function() more(state.score, 30) end }
end

case { "practice does not begin beyond the last wave", mode = "harvest", practice = { wave = 99 },
  function() equal(state.wave.number, #tuning.waves) end }

case { "the draft deals no perk that needs the season", function()
  for _, name in ipairs(build.available()) do
    assert(perks[name].family ~= "trade", name)
  end
end }

case { "a perk's memory ignores what is only asked", mode = "season", function()
  local function count(_, memory) memory.count = memory.count + 1 return true end
  perks.counter = { memory = { count = 0 }, on = { appraise = count, rent_set = count, market_price = count } }
  build.add("counter")
  stage.carry(1)
  bank.worth() rent.due() rent.price_of(1)
  equal(build.memory_of("counter").count, 0)
  equal(#heard("perk_fire"), 0)
  bank.cash_in()
  equal(build.memory_of("counter").count, 1)
  equal(perks.counter.memory.count, 0)
end }

case { "perks of one family make a set", function()
  local set = tuning.perk_sets[1]
  for i = 1, set.perks do
    equal(select(2, bank.quote(stage.load_of(1))), 1)
    perks["plain" .. i] = { family = "lid" }
    build.add("plain" .. i)
  end
  equal(select(2, bank.quote(stage.load_of(1))), set.factor)
end }
