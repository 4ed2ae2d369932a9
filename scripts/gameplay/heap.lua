-- Fruit beyond the basket's capacity piles up in a heap. Each one raises the multiplier, and makes the heap sway more.
-- These functions are about the heap of `state.basket`.
local bank = require "bank"
local events = require "events"
local maths = require "maths"
local tumble = require "tumble"
local tuning = require "tuning"

local heap = {}

---@class Heap
---@field lean number From -1 (left) to 1 (right). Beyond that it topples.
---@field prev_lean number
---@field lean_speed number
---@field pace number The basket's speed, smoothed, as a fraction of what it can do without dashing.
---@field poured? number How many fruit have been poured out so far. It exists only while the heap is being poured.
---@field sway number It multiplies every kick. Like the next two, it is set afresh before each `measure`.
---@field pour_speed number In fruit a second.
---@field wind number The lean at which the heap would come to rest.

---@return Heap
function heap.new()
  return { lean = 0, prev_lean = 0, lean_speed = 0, pace = 0, sway = 1, pour_speed = 0, wind = 0 }
end

---Returns how many fruit stand above the basket's capacity, less those that have been poured out.
---@return number height
function heap.height()
  local basket = state.basket
  local height = #basket.load - basket.capacity - (basket.heap.poured or 0)
  return height > 0 and height or 0
end

---Returns how far the heap will swing if the basket leaves it alone. At 1 it topples.
---@param basket? Basket The default is `state.basket`.
---@return number danger
function heap.danger(basket)
  local self = (basket or state.basket).heap
  -- A spring's energy is shared between its stretch and its speed, and at the end of a swing it is all stretch.
  local swing_squared = (self.lean - self.wind) ^ 2 + self.lean_speed ^ 2 / tuning.heap.stiffness
  return math.abs(self.wind) + math.sqrt(swing_squared)
end

---Kicks the heap as hard as that many starts or stops would. A positive number sends it to the right.
---@param starts number
function heap.kick(starts)
  local self = state.basket.heap
  self.lean_speed = self.lean_speed + starts * tuning.heap.kick * self.sway * heap.height()
end

---Begins to pour the heap out, unless that has begun. The load is banked when no heap is left.
function heap.start_pouring()
  local basket = state.basket
  if basket.heap.poured then return end
  basket.heap.poured = 0
  events.emit("heap_pour", basket)
end

local function come_to_rest(self)
  self.lean = 0
  self.lean_speed = 0
  self.poured = nil
end

---Makes the heap fall. The whole load is lost, apart from the tumbling fruit that is caught again.
function heap.topple()
  local basket = state.basket
  local side = basket.heap.lean < 0 and -1 or 1
  events.emit("heap_topple", { load = #basket.load, side = side })
  tumble.throw(basket, side)
  basket.load = {}
  come_to_rest(basket.heap)
end

-- Returns how hard a basket at that pace shakes the heap.
-- That is 1 for anything from a brisk walk to full speed, and more in a dash.
local function effort(pace)
  local settings = tuning.heap
  local walking = maths.clamp(pace / settings.creep, -1, 1)
  local dashing = pace - maths.clamp(pace, -1, 1)
  return walking + dashing * settings.dash_kick
end

local function sway(basket, self, effort_before, dt)
  local settings = tuning.heap
  -- The top of the heap is left behind by a start, and carries on after a stop.
  heap.kick(effort_before - effort(self.pace))

  local was_swinging_out = self.lean * self.lean_speed > 0
  local force = settings.stiffness * (self.wind - self.lean) - settings.damping * self.lean_speed
  self.lean_speed = self.lean_speed + force * dt
  self.lean = self.lean + self.lean_speed * dt

  if math.abs(self.lean) > 1 then
    heap.topple()
  elseif was_swinging_out and math.abs(self.lean) > settings.creak_lean then
    if math.abs(self.prev_lean) <= settings.creak_lean then events.emit("heap_creak", basket) end
  end
end

local function pour(basket, self, dt)
  self.poured = self.poured + self.pour_speed * dt
  if heap.height() > 0 then return end
  bank.cash_in()
  basket.recharge = tuning.bank.recharge_seconds
end

---Pours and sways the heap. Call it after the basket has moved.
---@param dt number
function heap.update(dt)
  local basket = state.basket
  local self = basket.heap
  local pace_before = self.pace
  local pace_now = basket.speed > 0 and (basket.x - basket.prev_x) / (basket.speed * dt) or 0
  self.pace = maths.lerp(pace_before, pace_now, dt / math.max(tuning.heap.smoothing_seconds, dt))
  self.prev_lean = self.lean

  if self.poured then pour(basket, self, dt) end
  if heap.height() > 0 then
    sway(basket, self, effort(pace_before), dt)
  else
    come_to_rest(self)
  end
end

return heap
