-- Windfall's rules. Save any file in this folder and the running game changes.
-- Keep all that changes in `state`: a reload carries it over, and starts the rest afresh.
local basket = require "basket"
local bot = require "bot"
local effects = require "effects"
local objects = require "objects"
local spawner = require "spawner"
local timer = require "timer"
local tuning = require "tuning"
local view = require "view"

---@class (partial) State
---@field score integer
---@field lives integer
---@field streak integer fruit caught since the last one was missed
---@field time_left number seconds of simulation time

function init()
  state.score = 0
  state.lives = tuning.lives
  state.streak = 0
  state.time_left = tuning.run_seconds
  basket.init()
  spawner.init()
  objects.init()
  effects.init()
end

---@param dt number
function update(dt)
  effects.update(dt)
  basket.update(dt)
  spawner.update(dt)
  objects.update(dt)

  state.time_left = timer.count_down(state.time_left, dt)
  if state.lives <= 0 or state.time_left == 0 then
    basket.cash_in()
    game.play("finish")
    game.finish { score = state.score }
  end
end

---@return Snapshot
function snapshot()
  return view.everything()
end

---@return BotInput
function autoplay()
  return bot.play()
end
