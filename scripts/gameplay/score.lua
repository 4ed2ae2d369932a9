-- This file keeps the score, the lives, the streak of catches, and a count of the main events.
local events = require "events"
local tuning = require "tuning"

local score = {}

---@class (partial) State
---@field score integer
---@field lives integer
---@field streak integer Fruit that has been caught since a fruit on the path was missed.
---@field best_streak integer
---@field richest_bank { points: integer, load: integer, kinds?: string[] } The bank that paid most.
---@field tally table<string, integer> How often each of the counted events has happened.

local COUNTED_EVENTS = { "drop", "catch", "miss", "hit", "bank" }

---Starts a run with no points and all lives.
function score.init()
  state.score = 0
  state.lives = tuning.lives
  state.streak = 0
  state.best_streak = 0
  state.richest_bank = { points = 0, load = 0 }
  state.tally = {}
  for _, name in ipairs(COUNTED_EVENTS) do
    state.tally[name] = 0
  end
end

---Returns the points that the streak adds to each fruit.
---@return integer points
function score.streak_bonus()
  local settings = tuning.streak
  local level = math.floor(state.streak / settings.length)
  return math.min(level * settings.bonus, settings.max_bonus)
end

---Adds one catch to the streak.
function score.extend_streak()
  state.streak = state.streak + 1
  state.best_streak = math.max(state.best_streak, state.streak)
end

---Adds points straight to the score, without banking.
---@param points integer
---@param place { x: number, y: number } Where to show them.
function score.bonus(points, place)
  state.score = state.score + events.emit("bonus", { points = points, x = place.x, y = place.y }).points
end

for _, name in ipairs(COUNTED_EVENTS) do
  events.after(name, function()
    state.tally[name] = state.tally[name] + 1
  end)
end

events.after("bank", function(banked)
  if banked.points <= state.richest_bank.points then return end
  local kinds = {}
  for i, fruit in ipairs(state.basket.load) do
    kinds[i] = fruit.kind
  end
  state.richest_bank = { points = banked.points, load = banked.load, kinds = kinds }
end)

return score
