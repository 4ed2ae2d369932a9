local bank = require "bank"
local basket = require "basket"
local heap = require "heap"
local pace = require "pace"
local patterns = require "patterns"
local stage = require "stage"
local tuning = require "tuning"
local waves = require "waves"

local case, equal, more, hold, heard = stage.case, stage.equal, stage.more, stage.hold, stage.heard
local TOO_TALL = 60
local noted -- A case may keep a number here from one step to a later one.

local function rest()
  state.basket.x, state.basket.heap = game.width / 2, heap.new()
  hold {}
end

local function note_danger()
  noted = heap.danger()
  rest()
end

case { "what lies in the basket does not sway",
  function() stage.carry_heap(0) hold { x = 1, dash = true } end, 20,
  function() equal(heap.danger(), 0) equal(basket.is_full(), true) end }

case { "each fruit of a heap raises the multiplier", function()
  tuning.bank.multipliers = { { load = 1, times = 3 } }
  stage.carry_heap(4)
  equal(bank.multiplier(), 3 + 4 * tuning.heap.times_per_fruit)
  equal(bank.worth(), math.floor(10 * #state.basket.load * bank.multiplier()))
  equal(basket.is_full(), true)
end }

case { "a heap at rest stands", function() stage.carry_heap(TOO_TALL) end, 120,
  function() equal(heap.height(), TOO_TALL) end }

case { "a start leaves the top behind, and the sway dies down",
  function() stage.carry_heap(3) hold { x = 1 } end, 10,
  function() more(0, state.basket.heap.lean) noted = heap.danger() end, 40,
  function() more(noted, heap.danger()) end }

case { "a taller heap sways more",
  function() stage.carry_heap(2) hold { x = 1 } end, 10, note_danger,
  function() stage.carry_heap(6) hold { x = 1 } end, 10,
  function() equal(heap.danger(), 3 * noted) end }

case { "a dash sways it more",
  function() stage.carry_heap(3) hold { x = 1 } end, 15, note_danger,
  function() hold { x = 1, dash = true } end, 15,
  function() more(heap.danger(), noted) end }

case { "a mouse sways it as the keys do",
  function() stage.carry_heap(3) hold { x = 1 } end, 15, note_danger,
  function() hold { pointer = game.width } end, 15,
  function() equal(heap.danger(), noted) end }

case { "a heap creaks, topples, and costs the load but no life",
  function() stage.carry_heap(TOO_TALL) hold { x = 1 } end, stage.wait_for_event("heap_topple"),
  function()
    equal(#heard("heap_creak"), 1)
    equal(heard("heap_topple")[1].side, -1)
    equal(#state.basket.load, 0)
    equal(#state.tumbling_fruit, tuning.heap.tumble.fruit)
  end,
  stage.wait_for(function() return #state.tumbling_fruit == 0 end),
  function() equal(#state.basket.load, 0) equal(state.lives, tuning.lives) equal(state.score, 0) end }

case { "a quick basket wins fruit back, which counts for no streak",
  function() stage.carry_heap(8) heap.topple() end,
  stage.wait_for(function()
    hold { pointer = state.tumbling_fruit[1] and state.tumbling_fruit[1].x }
    return #state.tumbling_fruit == 0
  end),
  function()
    more(#state.basket.load, 1)
    equal(#heard("heap_rescue"), #state.basket.load)
    equal(state.basket.load[1].value, 10)
    equal(state.streak, 0)
  end }

case { "the lessons about toppling wait for no other, and one that was cut off comes again",
  stage.wait_for(function() return state.shown_lesson end),
  function() equal(state.shown_lesson.name, "move") stage.carry_heap(TOO_TALL) hold { x = 1 } end,
  stage.wait_for_event("heap_creak"),
  function() equal(state.shown_lesson.name, "lean") end,
  stage.wait_for_event("heap_topple"),
  function() equal(state.shown_lesson.name, "topple") end,
  stage.wait_for(function() return state.shown_lesson and state.shown_lesson.name == "move" end) }

local function drawn_tumbling() return require("view.tumbling").items()[2] end

case { "tumbling fruit is drawn apart, and lands where the rules say",
  function() stage.carry_heap(8) heap.topple() end, 15,
  function()
    local drawn = drawn_tumbling()
    for i = 2, #drawn do
      more(math.abs(drawn[i].x - drawn[i - 1].x) + math.abs(drawn[i].y - drawn[i - 1].y), 40)
    end
  end,
  stage.wait_for(function() return state.tumbling_fruit[1].y > state.basket.y - 10 end),
  function()
    more(5, math.abs(drawn_tumbling()[1].x - state.tumbling_fruit[1].x))
    more(5, math.abs(drawn_tumbling()[1].y - state.tumbling_fruit[1].y))
  end }

case { "pouring takes time, shuts no lid, and pays for the whole load",
  function() stage.carry_heap(7) noted = bank.worth() hold { bank = true } end, 2,
  function() equal(state.basket.shut, 0) equal(state.score, 0) equal(basket.can_bank(), false) end,
  stage.wait_for_event("bank"),
  function()
    more(1.01, math.abs(game.tick - 60 * 7 / tuning.heap.pour.per_second))
    equal(state.score, noted)
    equal(heard("bank")[1].full, true)
    equal(state.basket.shut, 0)
  end }

case { "a pouring basket is slow, and cannot dash",
  function() stage.carry_heap(5) hold { bank = true } end, 1,
  function() hold { x = 1, dash = true } end, 1,
  function() equal(state.basket.last_move, tuning.basket.speed * tuning.heap.pour.speed / 60) end }

case { "a hit while pouring costs a life and the load",
  function() stage.carry_heap(7) hold { bank = true } end, 2,
  function() stage.drop("burr") stage.drop("apple") end, 60,
  function() equal(state.lives, tuning.lives - 1) equal(state.score, 0) equal(#state.basket.load, 1) end }

case { "a wave ends only when its heap is poured",
  function() stage.carry_heap(7) noted = bank.worth() stage.run_out_the_clock() end, 3,
  function() equal(#heard("heap_pour"), 1) equal(#heard("wave_end"), 0) end,
  stage.wait_for_event("wave_end"),
  function() equal(state.score, noted) end }

case { "only hazards land after the time is up", falling = true, mode = "harvest", practice = { wave = 6 },
  function() state.wave.clock = pace.seconds() - 6 tuning.heap.pour.per_second = 0 end,
  stage.wait_for(function()
    state.basket.safe = 1
    stage.carry_heap(1)
    return state.wave.clock > pace.seconds()
  end),
  function()
    local hazards = 0
    for _, object in ipairs(state.objects) do
      assert(not object.on_path)
      if object.kind == "burr" then hazards = hazards + 1 end
    end
    more(hazards, 0)
  end }

case { "cash_in is instant", function()
  stage.carry_heap(9)
  noted = bank.worth()
  bank.cash_in()
  equal(state.score, noted)
  equal(#state.basket.load, 0)
end }

case { "a cleared wave banks a heap at once",
  function() stage.carry_heap(9) noted = bank.worth() waves.clear() end, 1,
  function() equal(state.score, noted) equal(#heard("wave_end"), 1) end }

case { "a wave ends although the capacity is below zero",
  function() tuning.basket.capacity = -3 stage.run_out_the_clock() end, 2,
  function() equal(#heard("wave_end"), 1) end }

for _, x in ipairs { tuning.path.margin, game.width - tuning.path.margin } do
  case { "a shower from " .. x .. " does not pile into a column", function()
    state.path.points[1].x = x
    patterns.shower()
    local is_taken = {}
    for _, drop in ipairs(state.path.drops) do
      assert(drop.on_path or not is_taken[drop.x])
      is_taken[drop.x] = true
    end
    more(#state.path.drops, tuning.patterns.shower.fruit)
  end }
end
