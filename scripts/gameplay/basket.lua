-- The player's basket moves, carries a load of fruit, and shuts its lid when the player banks.
local bank = require "bank"
local events = require "events"
local maths = require "maths"
local timer = require "timer"
local tuning = require "tuning"

local basket = {}

---The basket's `x` and `y` are the centre of its rim.
---@class Basket: Moving
---@field width number
---@field speed number
---@field capacity integer How many fruit it holds.
---@field load { kind: string, value: number }[] The fruit that it carries.
---@field shut number Seconds until the lid opens.
---@field recharge number Seconds until the lid can shut again.
---@field safe number Seconds until a hazard can hurt again.
---@field full_banks integer Full loads that have been banked towards the next heart.

---@class (partial) State
---@field basket Basket

---Fruit is drawn at this scale once it is in the basket.
---@type number
basket.LOAD_SCALE = 0.62

---Puts an empty basket in the middle of the field.
function basket.init()
  local settings = tuning.basket
  local middle = game.width / 2
  state.basket = {
    x = middle,
    y = settings.rim_y,
    prev_x = middle,
    prev_y = settings.rim_y,
    width = settings.width,
    speed = settings.speed,
    capacity = settings.capacity,
    load = {},
    shut = 0,
    recharge = 0,
    safe = 0,
    full_banks = 0,
  }
end

---Sets the width, speed and capacity from the tuning, and then lets perks and mods adjust them.
---This happens in every step, so an edit or a new perk applies at once.
function basket.measure()
  local self = state.basket
  local settings = tuning.basket
  self.width = settings.width
  self.speed = settings.speed
  self.capacity = settings.capacity
  events.emit("measure", self)
end

---Tells whether the basket has no room for more fruit.
---@return boolean
function basket.is_full()
  return #state.basket.load >= state.basket.capacity
end

---Tells whether the lid is ready and there is something to bank.
---@return boolean
function basket.can_bank()
  return state.basket.recharge == 0 and #state.basket.load > 0
end

---@param self Basket
---@param dt number
local function move(self, dt)
  local max_distance = self.speed * dt
  if input.held.secondary then max_distance = max_distance * tuning.basket.dash end

  local distance = input.x * max_distance
  if input.pointer.active then
    -- The basket travels towards the pointer at its usual speed, so a mouse is no faster than the keys.
    distance = maths.clamp(input.pointer.x - self.x, -max_distance, max_distance)
  end

  local half_width = self.width / 2
  self.x = maths.clamp(self.x + distance, half_width, game.width - half_width)
  self.y = tuning.basket.rim_y
end

---@param self Basket
local function bank_and_shut_lid(self)
  bank.cash_in()
  self.shut = tuning.bank.shut_seconds
  self.recharge = tuning.bank.shut_seconds + tuning.bank.recharge_seconds
end

---Counts down the basket's timers, and applies the player's input.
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
  if input.pressed.primary and basket.can_bank() then bank_and_shut_lid(self) end
end

return basket
