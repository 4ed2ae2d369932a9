-- The player's basket: it moves, carries a load and banks it.
local effects = require "effects"
local maths = require "maths"
local timer = require "timer"
local tuning = require "tuning"

local basket = {}

---@class Basket: Moving the centre of its rim
---@field load { kind: string, value: integer }[]
---@field shut number seconds until the lid opens
---@field recharge number seconds until the lid can shut again
---@field safe number seconds until a hazard hurts again
---@field squash number seconds until it has its shape back

---@class (partial) State
---@field basket Basket

function basket.init()
  local x, y = game.width / 2, tuning.basket.rim_y
  state.basket = { x = x, y = y, prev_x = x, prev_y = y, load = {}, shut = 0, recharge = 0, safe = 0, squash = 0 }
end

---@return integer times what the load would be multiplied by now
---@return { load: integer, times: integer }? next_tier
function basket.multiplier()
  local times = 1
  for _, tier in ipairs(tuning.bank.multipliers) do
    if math.max(#state.basket.load, 1) < tier.load then return times, tier end
    times = tier.times
  end
  return times, nil
end

---@return integer points what banking would pay now
function basket.worth()
  local value = 0
  for _, fruit in ipairs(state.basket.load) do
    value = value + fruit.value
  end
  return value * basket.multiplier()
end

---@return boolean
function basket.is_full()
  return #state.basket.load >= tuning.basket.capacity
end

---@return boolean
function basket.can_bank()
  return #state.basket.load > 0 and state.basket.recharge == 0
end

---Turns the load into score.
function basket.cash_in()
  state.score = state.score + basket.worth()
  state.basket.load = {}
end

---@param kind string
---@param value integer
function basket.carry(kind, value)
  table.insert(state.basket.load, { kind = kind, value = value })
  state.basket.squash = tuning.effects.squash_seconds
end

local function bank(self)
  effects.figure("+" .. basket.worth(), self.x, self.y - 70, 48, "#ffd04a")
  effects.burst(self.x, self.y, 2 * #self.load, "#ffd04a")
  game.play("bank")
  basket.cash_in()
  self.shut = tuning.bank.shut_seconds
  self.recharge = tuning.bank.shut_seconds + tuning.bank.recharge_seconds
  self.squash = tuning.effects.squash_seconds
end

local function move(self, dt)
  local speed = tuning.basket.speed * (input.held.secondary and tuning.basket.dash or 1)
  local half_width = tuning.basket.width / 2
  self.prev_x = self.x
  self.prev_y = self.y
  self.x = maths.clamp(self.x + input.x * speed * dt, half_width, game.width - half_width)
  self.y = tuning.basket.rim_y
end

---@param dt number
function basket.update(dt)
  local self = state.basket
  self.shut = timer.count_down(self.shut, dt)
  self.recharge = timer.count_down(self.recharge, dt)
  self.safe = timer.count_down(self.safe, dt)
  self.squash = timer.count_down(self.squash, dt)
  move(self, dt)
  if input.pressed.primary and basket.can_bank() then bank(self) end
end

return basket
