local events, modes, palette = require "events", require "modes", require "palette"
local path, tuning = require "path", require "tuning"
local chilli = require "chilli"

modes.add { name = "siege", title = "Siege", about = "Three nights, and then the Crow King", waves = 3 }

require("perks").pepper_mill = {
  title = "Pepper mill", text = "Every bank sets\nthe basket alight", icon = "chilli",
  on = { bank = chilli.ignite },
}

if game.mode ~= "siege" then return end

require("patterns").nest = function()
  path.fruit(path.x() + math.random(-200, 200))
  for i = 1, 3 do path.beside("egg", path.x() + 200 + i * 60, i * 0.1) end
  path.fruit(path.x() - 100)
end

tuning.wave.seconds = 20
tuning.crows.gap = 2.5
tuning.waves = {
  { title = "Scouts", speed = 300, gap = 0.65, burrs = 0.3, room = 90, patterns = { "stream", "nest" } },
  { title = "The flock", speed = 340, gap = 0.55, burrs = 0.5, room = 60, patterns = { "zigzag", "nest", "wall" } },
  { title = "The Crow King", speed = 360, gap = 0.6, burrs = 0.4, room = 60, patterns = { "stream", "stairs" } },
}
palette.skies = {
  palette.skies[4],
  palette.skies[6],
  { "#12040c", "#4a0c1c", "#c03020", light = "#b05060", stars = 1, moon_y = 260 },
}

require "king"

events.on("finish", function(finish)
  local won = state.siege.health == 0
  finish.title = won and "The King has fallen" or "The crows win"
  finish.score = finish.score + state.crows.stunned * 100 + (won and 5000 or 0)
  finish.summary = state.crows.stunned .. " crows downed"
end)
