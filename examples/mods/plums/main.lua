-- This mod adds a fruit with its own sprite and sound, and a pattern that drops it.
local kinds = require "kinds"
local path = require "path"
local patterns = require "patterns"
local tuning = require "tuning"

local PLUMS_PER_BUNCH = 3
local PLUM_SPACING = 45
local BUNCH_DELAY_SECONDS = 0.6
local SECONDS_PER_PLUM = 0.2
local PAUSE_SECONDS = 0.8 -- The next fruit waits this long, so that there is time to catch the plums.
local BUNCH_WIDTH = 150

-- A kind's sprite has the kind's name, so this one is assets/plum@4x.png. Its sound is assets/plop.wav.
kinds.plum = { role = "fruit", radius = 20, value = 30, fall = 1.4, sound = "plop" }

-- A row of plums falls between two ordinary fruit, and leads towards the middle of the field.
function patterns.bunch()
  local side = path.x() < game.width / 2 and 1 or -1
  path.fruit(path.x() + side * path.stride() / 2)
  for i = 1, PLUMS_PER_BUNCH do
    local x = path.x() + side * PLUM_SPACING * i
    path.anywhere("plum", x, BUNCH_DELAY_SECONDS + SECONDS_PER_PLUM * i)
  end
  path.wait(PAUSE_SECONDS)
  path.fruit(path.x() + side * BUNCH_WIDTH)
end

-- A wave only uses the patterns that it lists.
for _, wave in ipairs(tuning.waves) do
  table.insert(wave.patterns, "bunch")
end
