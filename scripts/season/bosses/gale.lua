-- The gale blows in gusts. A gust holds the heap over to one side, which leaves it less room to sway.
local heap = require "heap"
local maths = require "maths"
local tuning = require "tuning"

local RISE_SECONDS = 0.8 -- A gust takes this long to reach its strength, and as long to die down.

local function gusting(lean_per_fruit)
  return function()
    return { side = maths.random_side(), lean_per_fruit = lean_per_fruit }
  end
end

---@type Boss
return {
  act = 2,
  title = "The Gale",
  text = "Its gusts lean\nyour heap over",
  icon = "season_gale_icon",
  look = require "view.bosses.gale",
  music = "season_boss",
  warn_sound = "season_gale_warn",
  strike_sound = "season_gale_strike",
  phases = {
    { says = "Keep the heap low while it blows", every = 6, warning_seconds = 1.6, aim = gusting(0.03) },
    { says = "It draws a deeper breath", every = 5, warning_seconds = 1.5, aim = gusting(0.04) },
    { says = "The eye of the storm has passed", every = 3.5, warning_seconds = 1.3, aim = gusting(0.05) },
  },
  on = {
    measure = function(basket)
      local fight = state.season_mode.fight --[[@as Fight]]
      local gust = fight.last_attack
      if not gust then return end
      local seconds_left = tuning.season_mode.gust_seconds - fight.since_strike
      local strength = maths.clamp(math.min(fight.since_strike, seconds_left) / RISE_SECONDS, 0, 1)
      basket.heap.wind = gust.side * strength * gust.lean_per_fruit * heap.height() * basket.heap.sway
    end,
  },
}
