-- This mod adds one of each thing to the season. Each is one table, and docs/reference/season.md lists their fields.
-- To try them all at once, uncomment the lines at the end, and start the game with --mode season.
local baskets = require "season.baskets"
local bosses = require "season.bosses"
local grafts = require "season.grafts"
local loads = require "loads"
local maths = require "maths"
local objects = require "objects"
local path = require "path"
local perks = require "perks"

local RAKE_WIDTH = 220

-- The game marks this part of the field for a while, and then calls `strike` for each basket that is still in it.
local function aim_at_basket()
  return { x = state.basket.x, width = RAKE_WIDTH }
end

bosses.scarecrow = {
  act = 1,
  title = "The Scarecrow",
  text = "Brings its rake down\nwhere you stand",
  icon = "burr",
  phases = {
    { says = "Step aside, or lose your load", every = 5, aim = aim_at_basket,
      strike = function() state.basket.load = {} end },
    { says = "Now the rake hurts", every = 4, aim = aim_at_basket,
      strike = function(attack) objects.hurt(attack) end },
  },
}

require("season.orders").two_and_two = {
  text = "Two red and two green",
  picture = { "apple", "apple", "pear", "pear" },
  is_met = function(load)
    return loads.count_tag(load, "red") >= 2 and loads.count_tag(load, "green") >= 2
  end,
}

baskets.straw_hat = {
  title = "Straw hat",
  text = "Light and quick,\nbut its heap sways more",
  on = {
    measure = function(basket)
      basket.speed = basket.speed * 1.2
      basket.heap.sway = basket.heap.sway * 1.2
    end,
  },
}

grafts.poplar = {
  title = "Poplar",
  text = "One rest in three\nbrings a leaf",
  icon = "leaf",
  price = 2,
  on = {
    rest = function(rest)
      if maths.chance(1 / 3) then path.anywhere("leaf", rest.x) end
    end,
  },
}

perks.stuffing = {
  title = "Stuffing",
  text = "Each leaf caught adds\n+0.5 multiplier, for good",
  icon = "perk_tailwind",
  family = "streak",
  rarity = "uncommon",
  -- The game keeps a copy of this in `state`, and gives that to each listener.
  memory = { times = 0 },
  status = function(memory) return ("+%g multiplier"):format(memory.times) end,
  on = {
    catch = function(catch, memory)
      if catch.object.kind == "leaf" then memory.times = memory.times + 0.5 end
    end,
    appraise = function(appraisal, memory)
      appraisal.times = appraisal.times + memory.times
    end,
  },
}

-- require("tuning").practice = {
--   boss = "scarecrow", orders = { "two_and_two" }, basket = "straw_hat",
--   grafts = { "poplar" }, perks = { "stuffing" },
-- }
