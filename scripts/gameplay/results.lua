-- This file ends a run. A season first shows a page of its own, with the build and the next unlock.
local events = require "events"
local progress = require "progress"

local results = {}

---Tells whether the run that has ended was won.
---@return boolean
function results.has_won()
  return state.lives > 0 and not (state.season_mode and state.season_mode.is_evicted)
end

---Returns the headline for the run that has ended.
---@return string title
function results.title()
  if state.season_mode and state.season_mode.is_evicted then return "The rent was not paid" end
  if not results.has_won() then return "Out of lives" end
  return state.season_mode and "The orchard is yours!" or "Harvest home!"
end

---Hands the run over to the host, which keeps its score.
function results.finish()
  local summary = "Wave %d  ·  %d caught  ·  best load %d, for %d"
  local result = events.emit("finish", {
    score = state.score,
    title = results.title(),
    summary = summary:format(state.wave.number, state.tally.catch, state.best_bank.load, state.best_bank.points),
  })
  result.practice = progress.is_practice()
  game.finish(result)
end

---Shows how the run went.
function results.show()
  game.play(results.has_won() and "victory" or "finish")
  if not state.season_mode then return results.finish() end
  events.emit("season_end", { has_won = results.has_won() })
  require("pages").open("results")
end

return results
