-- This file ends a run. A season first shows a page of its own, with the build and the next unlock.
local baskets = require "season.baskets"
local events = require "events"
local pages = require "pages"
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

-- This line stands beside the score in the host's tables.
local function summary()
  local season, best = state.season_mode, state.richest_bank
  if not season then
    local format = "Wave %d  ·  %d caught  ·  best load %d, for %d"
    return format:format(state.wave.number, state.tally.catch, best.load, best.points)
  end
  local basket = baskets[season.basket] and baskets[season.basket].title or season.basket
  return ("Year %d  ·  %s  ·  wave %d  ·  best load %d"):format(season.year, basket, state.wave.number, best.load)
end

---Hands the run over to the host, which keeps its score.
function results.finish()
  local result = events.emit("finish", { score = state.score, title = results.title(), summary = summary() })
  result.practice = progress.is_practice()
  game.finish(result)
end

---Shows how the run went.
function results.show()
  game.play(results.has_won() and "victory" or "finish")
  if not state.season_mode then return results.finish() end
  events.emit("season_end", { has_won = results.has_won() })
  pages.open("results")
end

return results
