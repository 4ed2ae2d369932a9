-- A new perk. The draft offers it, and once it is picked it hears the events in its `on`.
local effects = require "effects"
local kinds = require "kinds"
local palette = require "palette"
local perks = require "perks"

local TIMES = 2

perks.juggler = {
  title = "Juggler", text = "A fruit unlike the last\nis worth double", icon = "perk_perry",
  on = {
    catch = function(catch)
      local object, load = catch.object, state.basket.load
      local last = load[#load]
      if kinds[object.kind].role == "fruit" and last and last.kind ~= object.kind then
        catch.value = catch.value * TIMES
        effects.burst(object, 6, palette.violet)
      end
    end,
  },
}
