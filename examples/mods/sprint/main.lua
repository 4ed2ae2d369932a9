-- This mod adds a mode. Choose it on the title screen, or with --mode sprint.
local events = require "events"
local modes = require "modes"
local tuning = require "tuning"

modes.add { name = "sprint", title = "Sprint", about = "One minute. A burr costs five seconds", waves = 1 }

-- The scripts are loaded again for each run, so everything below applies only to this mode.
if game.mode ~= "sprint" then return end

local PENALTY_SECONDS = 5

tuning.lives = 1
tuning.wave.seconds = 60
tuning.waves[1] = tuning.waves[4] -- The only wave is as hard as the usual fourth one.
tuning.waves[1].title = "Against the clock"

-- A hit costs time instead of a life.
events.on("hit", function(hit)
  hit.lives = 0
  state.wave.clock = state.wave.clock + PENALTY_SECONDS
end)

events.on("finish", function(result)
  local seconds_lost = state.tally.hit * PENALTY_SECONDS
  result.title = "Time!"
  result.summary = ("%d caught  ·  %d seconds lost"):format(state.tally.catch, seconds_lost)
end)
