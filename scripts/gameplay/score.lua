-- Points, lives and the streak.
local events = require "events"
local tuning = require "tuning"

local score = {}

---@class (partial) State
---@field score integer
---@field lives integer
---@field streak integer fruit caught since one on the path was missed
---@field best_streak integer
---@field tally table<string, integer> how often each event has come

function score.init()
  state.score = 0
  state.lives = tuning.lives
  state.streak = 0
  state.best_streak = 0
  state.tally = { drop = 0, catch = 0, miss = 0, hit = 0, bank = 0 }
end

---@return integer points that the streak adds to each fruit
function score.streak_bonus()
  local streak = tuning.streak
  return math.min(math.floor(state.streak / streak.length) * streak.bonus, streak.max_bonus)
end

function score.extend_streak()
  state.streak = state.streak + 1
  state.best_streak = math.max(state.best_streak, state.streak)
end

---Pays points that need no banking.
---@param points integer
---@param place { x: number, y: number }
function score.bonus(points, place)
  state.score = state.score + events.emit("bonus", { points = points, x = place.x, y = place.y }).points
end

for _, name in ipairs { "drop", "catch", "miss", "hit", "bank" } do
  events.after(name, function() state.tally[name] = state.tally[name] + 1 end)
end

return score
