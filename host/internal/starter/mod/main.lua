-- A mod changes the game without copying it. Play it, change this file and save: the run goes on under the change.
-- In the game, F4 shows what you print, F8 the state, and F1 all the keys.
local events = require "events"
local kinds = require "kinds"
local path = require "path"
local tuning = require "tuning"

-- Change a number. They are all in .types/rules/tuning.lua.
tuning.basket.width = 180

-- Add a kind of object. For a picture of your own, save assets/giant.png here and take `sprite` out.
kinds.giant = { role = "fruit", radius = 36, value = 60, sprite = "pear", scale = 1.8, color = "#ffe08a" }

-- Listen to events. They are all in .types/rules/events.lua. A rest comes after every fourth fruit.
events.on("rest", function(rest)
  path.anywhere("giant", rest.x, 0.5)
end)

-- Keep whatever changes in `state`. Then it outlasts a reload, and goes back with a rewind.
events.on("init", function()
  state.giants = 0
end)

events.after("catch", function(catch)
  if catch.object.kind == "giant" then
    state.giants = state.giants + 1
    print("caught a giant worth", catch.value)
  end
end)

events.on("draw", function(layers)
  table.insert(layers.notes, "Giants: " .. state.giants)
end)
