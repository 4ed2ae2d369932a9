local objects = require "objects"
local players = require "players"
local rent = require "season.rent"
local stage = require "stage"
local tuning = require "tuning"

local equal, more = stage.equal, stage.more
local noted

-- Player 2 joins in the first step.
local function case(name, ...)
  stage.case { name, mode = "together", on = { catch = function() noted = state.basket.player end }, 1, ... }
end

case("each player moves one basket",
  function() noted = state.other_basket.x stage.hold({ x = -1 }, 2) end, 6,
  function() equal(state.basket.x, game.width / 2) equal(state.other_basket.x, noted - tuning.basket.speed / 10) end)

case("a listener finds the catching basket in state.basket",
  function() stage.drop("apple", 0, state.other_basket) end, 1,
  function() equal(noted, 2) equal(state.basket.player, 1) equal(#state.other_basket.load, 1) end)

case("a fruit over both goes to the nearer",
  function() state.other_basket.x = state.basket.x + 40 stage.drop("apple", 30) end, 1,
  function() equal(#state.basket.load, 0) equal(#state.other_basket.load, 1) end)

case("each banks alone, into one purse",
  function() players.for_each(stage.carry, 2) stage.hold({ bank = true }, 2) end, 1,
  function() equal(rent.purse(), 20) equal(#state.basket.load, 2) equal(state.basket.shut, 0) end)

case("one blow takes one life", function()
  players.for_each(objects.hurt, {})
  equal(state.lives, tuning.lives - 1)
end)

case("a hit spills only that basket",
  function() players.for_each(stage.carry, 2) stage.drop("burr", 0, state.other_basket) end, 1,
  function() equal(#state.basket.load, 2) equal(#state.other_basket.load, 0) end)

case("the wave waits for both heaps, and the rent is higher",
  function() stage.carry(1) players.with_basket(state.other_basket, stage.carry_heap, 5) stage.run_out_the_clock() end,
  stage.wait_for_event("rent_pay"),
  function()
    equal(#stage.heard("bank"), 2)
    equal(stage.heard("heap_pour")[1].player, 2)
    more(stage.heard("rent_pay")[1].points, tuning.season_mode.waves[1].rent)
  end)
