-- This is a sample mod. Edit and save this file while you play, and the run continues with your change.
-- In the game, F4 shows what you print, F8 shows `state`, and F1 lists all the keys.
local events = require "events"
local kinds = require "kinds"
local path = require "path"
local tuning = require "tuning"

-- Change a number. You can read all of the game's numbers in .types/rules/tuning.lua.
tuning.basket.width = 180

-- To begin at a later wave, or with some perks, uncomment this line.
-- tuning.practice = { wave = 4, perks = { "magnet" } }

-- Add a kind of falling object. To use your own picture, save it here as assets/giant.png and remove `sprite`.
kinds.giant = { role = "fruit", radius = 36, value = 60, sprite = "pear", scale = 1.8, color = "#ffe08a" }

-- Listen to events, which .types/rules/events.lua lists. A rest is the pause after every fourth fruit.
events.on("rest", function(rest)
  local delay_seconds = 0.5
  path.anywhere("giant", rest.x, delay_seconds)
end)

-- Keep everything that changes in `state`. Then a reload keeps it, and a rewind restores it.
events.on("init", function()
  state.giants = 0
end)

-- A listener from `events.after` sees the final value, after perks and other mods have changed it.
events.after("catch", function(catch)
  if catch.object.kind == "giant" then
    state.giants = state.giants + 1
    print("caught a giant worth", catch.value)
  end
end)

-- Show a line of text on the screen.
events.on("draw", function(layers)
  table.insert(layers.notes, "Giants: " .. state.giants)
end)
