-- A bot that has only the player's controls. It reads `state` and changes nothing.
local basket = require "basket"
local tuning = require "tuning"

local bot = {}

local EASE = 16 -- how near its goal it starts to slow down
local DANGER_HEIGHT = 40 -- how near a burr must be for it to shut the lid

-- Objects are in the order in which they dropped, so the first one found lands next.
local function next_to_land(is_hazard)
  for _, object in ipairs(state.objects) do
    local kind = tuning.kinds[object.kind]
    if kind and (kind.hazard or false) == is_hazard and object.y < state.basket.y then return object end
  end
end

local function is_threatened()
  local burr = next_to_land(true)
  return burr ~= nil
    and state.basket.y - burr.y < DANGER_HEIGHT
    and math.abs(burr.x - state.basket.x) < tuning.basket.width
end

---@return BotInput
function bot.play()
  local fruit = next_to_land(false)
  local goal = fruit and fruit.x or state.basket.x
  return {
    x = (goal - state.basket.x) / EASE,
    pressed = { primary = basket.can_bank() and (basket.is_full() or is_threatened()) },
  }
end

return bot
