-- The player's basket: it moves, carries a load and shuts its lid.
local bank = require "bank"
local events = require "events"
local maths = require "maths"
local timer = require "timer"
local tuning = require "tuning"

local basket = {}

---@class Basket: Moving the centre of its rim
---@field width number
---@field speed number
---@field capacity integer
---@field load { kind: string, value: number }[]
---@field shut number seconds until the lid opens
---@field recharge number seconds until the lid can shut again
---@field safe number seconds until a hazard hurts again
---@field full_banks integer since the last heart

---@class (partial) State
---@field basket Basket

---Starting from the tuning in every step lets an edit, or a new perk, apply at once.
function basket.measure()
  local self, numbers = state.basket, tuning.basket
  self.width = numbers.width
  self.speed = numbers.speed
  self.capacity = numbers.capacity
  events.emit("measure", self)
end

function basket.init()
  local x, numbers = game.width / 2, tuning.basket
  state.basket = {
    x = x, y = numbers.rim_y, prev_x = x, prev_y = numbers.rim_y,
    width = numbers.width, speed = numbers.speed, capacity = numbers.capacity,
    load = {}, shut = 0, recharge = 0, safe = 0, full_banks = 0,
  }
end

---@return boolean
function basket.is_full()
  return #state.basket.load >= state.basket.capacity
end

---@return boolean
function basket.can_bank()
  return state.basket.recharge == 0 and #state.basket.load > 0
end

-- The pointer is a goal and not a position, so a mouse is no faster than the keys.
local function move(self, dt)
  local reach = self.speed * dt * (input.held.secondary and tuning.basket.dash or 1)
  local distance = input.x * reach
  if input.pointer.active then distance = maths.clamp(input.pointer.x - self.x, -reach, reach) end
  self.x = maths.clamp(self.x + distance, self.width / 2, game.width - self.width / 2)
  self.y = tuning.basket.rim_y
end

local function shut(self)
  bank.cash_in()
  self.shut = tuning.bank.shut_seconds
  self.recharge = tuning.bank.shut_seconds + tuning.bank.recharge_seconds
end

---@param dt number
function basket.update(dt)
  local self = state.basket
  self.prev_x = self.x
  self.prev_y = self.y
  self.shut = timer.count_down(self.shut, dt)
  self.recharge = timer.count_down(self.recharge, dt)
  self.safe = timer.count_down(self.safe, dt)
  basket.measure()
  if state.draft or state.lives <= 0 then return end

  move(self, dt)
  if input.pressed.primary and basket.can_bank() then shut(self) end
end

return basket
