-- Each perk has a case of its own name. `card(n)` is the nth number on its card, so the card is held to the code.
local bank = require "bank"
local build = require "build"
local events = require "events"
local heap = require "heap"
local path = require "path"
local perks = require "perks"
local rent = require "season.rent"
local stage = require "stage"
local tuning = require "tuning"

local equal, more, drop, carry = stage.equal, stage.more, stage.drop, stage.carry
local CAPACITY, WIDTH, SPEED = tuning.basket.capacity, tuning.basket.width, tuning.basket.speed
local NEAR, FAR = WIDTH / 2 + 10, 500
local noted

local function case(name, ...)
  local mode = perks[name] and perks[name].season_only and "season" or "harvest"
  stage.case { name, mode = mode, practice = { perks = { name } }, 1, ... }
end

local function card(index) return stage.number_in(perks[state.perks[1]].text, index) end

-- Returns what the perk adds to the `value` and the `times` of a load, and its `factor`.
local function gain(load)
  if type(load) == "number" then load = stage.load_of(load) end
  bank.quote(load)
  local appraisals = stage.heard("appraise")
  local with, owned = appraisals[#appraisals], state.perks
  state.perks = {}
  bank.quote(load)
  state.perks = owned
  local without = appraisals[#appraisals]
  return { value = with.value - without.value, times = with.times - without.times, factor = with.factor }
end

local function bank_load(count)
  carry(count)
  bank.cash_in()
end

local function worth_of(kind)
  return events.emit("catch", { object = { kind = kind, x = 0, y = 0 }, value = 10 }).value
end

local function pass(distance) events.emit("pass", { object = { kind = "burr", x = 0, y = 0 }, distance = distance }) end

-- Returns how many of a kind are planned along 120 fruit with the perk, and how many without it.
local function planned(kind)
  local counts, owned = { 0, 0 }, state.perks
  tuning.rests.golden_chance, tuning.rests.leaf_chance = 0, 0
  for i, build_of_turn in ipairs { owned, {} } do
    state.perks = build_of_turn
    path.init()
    for _ = 1, 120 do
      path.fruit(path.x())
    end
    for _, planned_drop in ipairs(state.path.drops) do
      if planned_drop.kind == kind then counts[i] = counts[i] + 1 end
    end
  end
  state.perks = owned
  return unpack(counts)
end

-- Tower

case("deep", function() carry(CAPACITY + card() + 1) equal(heap.height(), 1) end)
case("ballast", function() more(1, state.basket.heap.sway) end)
case("steeple", function() equal(gain(CAPACITY + 3).times, 3 * card()) equal(gain(CAPACITY).times, 0) end)

case("funnel", function()
  more(state.basket.heap.pour_speed, tuning.heap.pour.per_second)
  equal(gain(CAPACITY + 1).factor, card())
  equal(gain(CAPACITY).factor, 1)
end)

case("safety_net", function()
  stage.carry_heap(5)
  local worth = bank.worth()
  heap.topple()
  more(state.score, 0)
  more(worth, state.score)
end)

case("skyline", function() equal(gain(card(2)).factor, card(1)) equal(gain(card(2) - 1).factor, 1) end)

case("mason", function()
  noted = gain(1).times
  bank_load(card(1) - 1)
  bank_load(card(1))
  equal(gain(1).times, noted + card(2))
end)

case("tightrope", function()
  equal(gain(CAPACITY + 1).factor, card())
  equal(gain(CAPACITY).factor, 1)
  more(state.basket.heap.sway, 1)
end)

-- Lid

case("trapdoor", function() carry(1) stage.hold { bank = true } end, 1,
  function() drop("apple") drop("burr") end, 85,
  function() equal(#state.basket.load, 1) equal(state.lives, tuning.lives) equal(state.basket.recharge, 0) end)

case("gilded", function()
  local near, far = drop("burr", NEAR), drop("burr", FAR)
  bank_load(1)
  equal(state.score, 10 + tuning.perks.gilded.points)
  assert(near.gone and not far.gone)
end)

case("punnet", function() equal(gain(CAPACITY).times, card()) equal(gain(CAPACITY + 1).times, 0) end)

case("till", function()
  noted = gain(1).value
  bank_load(CAPACITY)
  bank_load(CAPACITY + 1)
  equal(gain(1).value, noted + card())
end)

case("metronome",
  function()
    bank_load(1)
    equal(gain(1).times, card(2))
    for _ = 1, 30 do bank_load(1) end
    equal(gain(1).times, card(3))
    noted = state.wave.clock
  end,
  stage.wait_for(function() return gain(1).times == 0 end),
  function() more(0.1, math.abs(state.wave.clock - noted - card(1))) end)

case("brim", function()
  equal(gain(CAPACITY).factor, card())
  equal(gain(CAPACITY - 1).factor * gain(CAPACITY + 1).factor, 1)
end)

case("latch", function() equal(gain(CAPACITY).factor, card()) equal(gain(CAPACITY + 1).factor, 0.5) end)

-- Press

case("perry", function() equal(worth_of("pear"), 10 * tuning.perks.perry.times) equal(worth_of("apple"), 10) end)
case("cider", function() equal(worth_of("apple"), 10 + card()) equal(worth_of("pear"), 10) end)
case("gold_rush", function() more(worth_of("golden"), 10) equal(worth_of("apple"), 10) more(planned("golden")) end)

local MIXED = { { kind = "apple", value = 10 }, { kind = "apple", value = 10 }, { kind = "pear", value = 10 } }
case("medley", function() equal(gain(MIXED).times, 2 * card()) end)
case("vintage", function() equal(gain(MIXED).factor, 1 + 2 * card() / 100) end)

case("compost", function() noted = gain(1).times drop("golden") drop("apple") end, 1,
  function() equal(gain(1).times, noted + card()) end)

case("midas", function() more(planned("golden")) more(SPEED, state.basket.speed) end)

-- Streak

case("magnet", function() drop("apple", 180).y = state.basket.y - 60 drop("burr", 100).y = state.basket.y - 60 end, 20,
  function() equal(#state.basket.load, 1) equal(state.lives, tuning.lives) end)

case("wide", function() more(state.basket.width, WIDTH) more(SPEED, state.basket.speed) end)

case("tailwind", function()
  more(state.basket.speed, SPEED)
  more(planned("leaf"))
  carry(10)
  equal(worth_of("leaf"), 10 * tuning.perks.tailwind.times * bank.multiplier())
end)

case("clover", function() state.streak = 20 drop("apple", FAR) end, 20,
  function() more(state.streak, 0) more(20, state.streak) end)

case("rhythm", function()
  state.streak = 3 * card(2) - 1
  equal(gain(1).times, 2 * card(1))
  state.streak = 1000
  equal(gain(1).times, card(3))
end)

case("clean_sweep", function() state.streak = 4 equal(gain(4).factor, card()) equal(gain(5).factor, 1) end)

case("old_hand", function() state.streak = card(1) - 2 drop("apple") drop("apple") drop("apple") end, 1,
  function()
    local fired = stage.heard("perk_fire")
    equal(fired[2].after - fired[2].before, fired[1].after - fired[1].before)
    equal(fired[3].after - fired[3].before, fired[1].after - fired[1].before + card(2))
  end)

case("glass", function() equal(gain(1).factor, card()) carry(3) drop("apple", FAR) end, 20,
  function() equal(#state.basket.load, 2) end)

-- Thorn

case("daredevil", function() drop("burr", NEAR) drop("burr", FAR) end, 1,
  function() equal(state.score, tuning.perks.daredevil.points) end)

case("weave", function() carry(1) drop("burr") end, 1,
  function()
    equal(bank.worth(), 20)
    equal(state.lives, tuning.lives - 1)
    more(state.basket.safe, tuning.basket.safe_seconds)
  end)

case("close_shave", function()
  pass(10) pass(10) pass(FAR)
  equal(gain(1).times, 2 * card())
  bank_load(1)
  equal(gain(1).times, 0)
  pass(10)
  heap.topple()
  equal(gain(1).times, 0)
end)

case("prickle_jam", function()
  pass(FAR)
  carry(2)
  pass(FAR)
  equal(state.basket.load[2].value - state.basket.load[1].value, card())
end)

case("callus", function() noted = gain(1).factor pass(10) pass(FAR) equal(gain(1).factor, noted + card() / 100) end)

case("last_stand", function()
  equal(gain(1).factor, 1)
  state.lives = tuning.lives - 2
  equal(gain(1).factor, 1 + 2 * card() / 100)
end)

case("bramble", function() equal(gain(1).factor, card()) more(planned("burr")) end)

-- Trade

local function fill_order() return events.emit("order_fill", { order = "any", points = 100 }).points end

case("contract", function() more(fill_order(), 100) end)

case("haggler", function()
  equal(gain(1).times, card())
  noted = rent.price_of(10)
  build.remove(1)
  more(rent.price_of(10), noted)
end)

case("piggy_bank", function()
  state.score = 1000
  events.emit("wave_end", state.wave)
  equal(state.score, 1000 + 10 * card())
  state.score = 1e9
  events.emit("wave_end", state.wave)
  more(rent.due(), state.score - 1e9)
end)

case("nursery", function()
  state.season_mode.grafts = { "thyme", "thyme" }
  equal(gain(1).times, card(1) + 2 * card(2))
end)

case("regulars", function() noted = gain(1).factor fill_order() equal(gain(1).factor, noted + card() / 100) end)
case("deadline", function() equal(gain(1).factor, card()) state.score = rent.due() equal(gain(1).factor, 1) end)
case("mortgage", function() equal(gain(1).factor, card()) more(rent.due(), tuning.season_mode.waves[1].rent) end)
