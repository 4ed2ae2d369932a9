-- This mod adds a perk, which the draft between waves will offer.
-- Once the player has picked it, the functions in its `on` table are called for the events that they name.
local effects = require "effects"
local kinds = require "kinds"
local palette = require "palette"
local perks = require "perks"

local MULTIPLIER = 2

perks.juggler = {
  title = "Juggler",
  text = "A fruit unlike the last\nis worth double",
  icon = "perk_perry",
  on = {
    catch = function(catch)
      local object = catch.object
      if kinds[object.kind].role ~= "fruit" then return end

      -- The new fruit is not in the basket yet, so the last one there is the previous catch.
      local load = state.basket.load
      local previous = load[#load]
      if previous and previous.kind ~= object.kind then
        catch.value = catch.value * MULTIPLIER
        effects.burst(object, 6, palette.violet)
      end
    end,
  },
}
