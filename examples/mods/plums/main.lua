-- A new object with its own sprite and sound, and a pattern that drops it.
local kinds = require "kinds"
local path = require "path"
local patterns = require "patterns"
local tuning = require "tuning"

-- The sprite is assets/plum@4x.png, since that has the kind's name. The sound is assets/plop.wav.
kinds.plum = { role = "fruit", radius = 20, value = 30, fall = 1.4, sound = "plop" }

function patterns.bunch()
  local side = path.x() < game.width / 2 and 1 or -1
  path.fruit(path.x() + side * path.stride() / 2)
  for i = 1, 3 do
    path.anywhere("plum", path.x() + side * 45 * i, 0.6 + 0.2 * i)
  end
  path.wait(0.8)
  path.fruit(path.x() + side * 150)
end

for _, wave in ipairs(tuning.waves) do
  table.insert(wave.patterns, "bunch")
end
