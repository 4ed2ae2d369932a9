-- A player's basket moves, carries a load of fruit, and banks it: at once under its lid, or by pouring out a heap.
local bank = require "bank"
local events = require "events"
local heap = require "heap"
local maths = require "maths"
local players = require "players"
local timer = require "timer"
local tuning = require "tuning"

local basket = {}

---The basket's `x` and `y` are the centre of its rim.
---@class Basket: Moving
---@field player 1|2
---@field width number
---@field speed number
---@field capacity integer How many fruit it holds without a heap.
---@field slide_seconds number On ice, it takes about this long to reach a new speed.
---@field last_move number How far it went in the last step.
---@field load Fruit[] The fruit that it carries.
---@field heap Heap
---@field quote { load: integer, points: integer, times: number } What banking would have paid a moment ago.
---@field shut number Seconds until the lid opens.
---@field recharge number Seconds until it can bank again.
---@field safe number Seconds until a hazard can hurt again.
---@field full_banks integer Full loads that have been banked towards the next heart.

---@class (partial) State
---@field basket Basket

---Fruit is drawn at this scale once it is in the basket.
---@type number
basket.LOAD_SCALE = 0.62

local QUOTE_EVERY_TICKS = 20 -- Some perks pay by the moment, so even a load that has not changed is priced again.
local JOINING_DISTANCE = 200

local function new(player, x)
  local settings = tuning.basket
  return {
    player = player,
    x = x,
    y = settings.rim_y,
    prev_x = x,
    prev_y = settings.rim_y,
    width = settings.width,
    speed = settings.speed,
    capacity = settings.capacity,
    slide_seconds = 0,
    last_move = 0,
    load = {},
    heap = heap.new(),
    quote = { load = 0, points = 0, times = 1 },
    shut = 0,
    recharge = 0,
    safe = 0,
    full_banks = 0,
  }
end

---Puts an empty basket in the middle of the field.
function basket.init()
  state.basket = new(1, game.width / 2)
end

---Sets the basket's measures from the tuning, and then lets perks and mods adjust them.
---This happens in every step, so an edit or a new perk applies at once.
function basket.measure()
  local self = state.basket
  local settings = tuning.basket
  self.width = settings.width
  self.speed = settings.speed
  self.capacity = settings.capacity
  self.slide_seconds = 0
  self.heap.sway = 1
  self.heap.wind = 0
  self.heap.pour_speed = tuning.heap.pour.per_second
  events.emit("measure", self)
  -- Below zero, even an empty basket would have a heap, and a wave would wait for ever for it to be poured.
  if self.capacity < 0 then self.capacity = 0 end
end

---Tells whether the basket holds at least its capacity, so that more fruit makes a heap.
---@return boolean
function basket.is_full()
  return #state.basket.load >= state.basket.capacity
end

---Tells whether the basket is ready and there is something to bank.
---@return boolean
function basket.can_bank()
  local self = state.basket
  return self.recharge == 0 and #self.load > 0 and not self.heap.poured
end

---@param self Basket
---@param controls Input|Player
---@param dt number
local function move(self, controls, dt)
  local max_distance = self.speed * dt
  if self.heap.poured then
    max_distance = max_distance * tuning.heap.pour.speed
  elseif controls.held.secondary then
    max_distance = max_distance * tuning.basket.dash
  end

  local distance = controls.x * max_distance
  if controls.pointer.active then
    -- The basket travels towards the pointer at its usual speed, so a mouse is no faster than the keys.
    distance = maths.clamp(controls.pointer.x - self.x, -max_distance, max_distance)
  end
  if self.slide_seconds > dt then distance = maths.lerp(self.last_move, distance, dt / self.slide_seconds) end

  local half_width = self.width / 2
  self.x = maths.clamp(self.x + distance, half_width, game.width - half_width)
  self.y = tuning.basket.rim_y
  self.last_move = self.x - self.prev_x
end

-- The lid cannot shut over a heap, so a heap is poured out instead.
---@param self Basket
local function start_banking(self)
  if heap.height() > 0 then return heap.start_pouring() end
  bank.cash_in()
  self.shut = tuning.bank.shut_seconds
  self.recharge = tuning.bank.shut_seconds + tuning.bank.recharge_seconds
end

---@param self Basket
local function update_quote(self)
  local quote = self.quote
  if quote.load == #self.load and game.tick % QUOTE_EVERY_TICKS ~= 0 then return end
  quote.load = #self.load
  quote.points, quote.times = bank.quote()
end

local function update_one(dt)
  local self = state.basket
  self.prev_x = self.x
  self.prev_y = self.y
  self.shut = timer.count_down(self.shut, dt)
  self.recharge = timer.count_down(self.recharge, dt)
  self.safe = timer.count_down(self.safe, dt)
  basket.measure()
  if not (state.draft or state.open_page or state.lives <= 0) then
    local controls = players.controls()
    move(self, controls, dt)
    if controls.pressed.primary and basket.can_bank() then start_banking(self) end
  end
  heap.update(dt)
  update_quote(self)
end

-- `input.players` exists only in a mode for two.
local function admit_second_player()
  if state.other_basket or not (input.players and input.players[2] and input.players[2].joined) then return end
  local side = state.basket.x < game.width / 2 and 1 or -1
  state.other_basket = new(2, state.basket.x + side * JOINING_DISTANCE)
end

---Counts down each basket's timers, and applies its player's input.
---@param dt number
function basket.update(dt)
  admit_second_player()
  players.for_each(update_one, dt)
end

return basket
