-- A new mode. Choose it on the title screen, or with --mode sprint.
local events = require "events"
local modes = require "modes"
local tuning = require "tuning"

modes.add { name = "sprint", title = "Sprint", about = "One minute. A burr costs five seconds", waves = 1 }

-- The scripts load afresh for each run, so all that follows holds for this mode alone.
if game.mode ~= "sprint" then return end

local PENALTY_SECONDS = 5

tuning.lives = 1
tuning.wave.seconds = 60
tuning.waves[1] = tuning.waves[4]
tuning.waves[1].title = "Against the clock"

events.on("hit", function(hit)
  hit.lives = 0
  state.wave.clock = state.wave.clock + PENALTY_SECONDS
end)

events.on("finish", function(result)
  result.title = "Time!"
  result.summary = ("%d caught  ·  %d seconds lost"):format(state.tally.catch, state.tally.hit * PENALTY_SECONDS)
end)
