-- A model of a person: it wants what autoplay() wants, but acts on what it saw 250 ms ago, and aims imperfectly.
local basket = require "basket"
local bot = require "bot"

local REACTION_STEPS = 15
local AIM_ERROR = 25 -- a standard deviation
local DASH_DISTANCE = 90

-- Memory outside `state` is no good in real rules, but a trial is never reloaded.
local intents, error_x, last_x = {}, 0, 0

local function bell_curve()
  return (math.random() + math.random() + math.random() - 1.5) * 2
end

return function()
  if state.draft then return bot.play() end
  local x = bot.aim()
  if math.abs(x - last_x) > AIM_ERROR then error_x = AIM_ERROR * bell_curve() end
  last_x = x
  table.insert(intents, { x = x + error_x, bank = basket.is_full() })
  if #intents <= REACTION_STEPS then return nil end

  local intent = table.remove(intents, 1)
  local distance = intent.x - state.basket.x
  return {
    x = distance / 20,
    held = { secondary = math.abs(distance) > DASH_DISTANCE },
    pressed = { primary = intent.bank },
  }
end
