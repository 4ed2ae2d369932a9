-- When a heap topples, its top few fruit tumble through the air, and a quick basket can win them back.
-- They are not objects: they were caught once already, so they keep their value and count for no streak.
local events = require "events"
local heap_shape = require "heap_shape"
local look = require "look"
local players = require "players"
local tuning = require "tuning"

local tumble = {}

---@class Tumbling: Moving, Item
---@field fruit Fruit
---@field vx number
---@field vy number
---@field age number Seconds since it was thrown.
---@field prev_age number
---@field flight Flight

---Only the picture reads this.
---@class Flight
---@field seconds number How long the fruit takes to come down to the rim.
---@field rank number It is 0 for the lowest fruit, and 1 for the top one.
---@field lay_x number With `lay_y`, where it lay in the heap, measured from where it is thrown.
---@field lay_y number

---@class (partial) State
---@field tumbling_fruit Tumbling[]

---A tumbling fruit is still caught this far outside the rim.
---@type number
tumble.CATCH_MARGIN = 14

local START_HEIGHT = 130 -- The fruit leaves the heap this far above the rim.
local SPIN_PER_UNIT = 0.03 -- It turns by this many radians for each unit that it goes sideways.
local WALL_MARGIN = 30

---Removes all tumbling fruit.
function tumble.init()
  state.tumbling_fruit = {}
end

---@return Flight
local function flight_of(item, basket, index, rank)
  local inside = heap_shape.counts(basket)
  local x, y = heap_shape.place(basket, index - inside, #basket.load - inside)
  local gravity = tuning.heap.tumble.gravity
  local landing_speed = math.sqrt(item.vy ^ 2 + 2 * gravity * START_HEIGHT)
  return { seconds = (landing_speed - item.vy) / gravity, rank = rank, lay_x = x - item.x, lay_y = y - item.y }
end

---Throws the top of a basket's load to one side. The higher a fruit lay, the higher and further it flies.
---@param basket Basket
---@param side integer -1 for left or 1 for right.
function tumble.throw(basket, side)
  local settings = tuning.heap.tumble
  local count = math.min(settings.fruit, #basket.load)
  for i = 1, count do
    local index = #basket.load - count + i
    local fruit = basket.load[index]
    local share = i / count
    local x, y = basket.x, basket.y - START_HEIGHT
    local item = {
      fruit = fruit, x = x, y = y, prev_x = x, prev_y = y, angle = 0, age = 0, prev_age = 0,
      vx = side * settings.spread * (0.3 + 0.7 * share), vy = -settings.toss * share,
    }
    item.flight = flight_of(item, basket, index, (i - 1) / math.max(count - 1, 1))
    table.insert(state.tumbling_fruit, look(item, fruit.kind, 0.8))
  end
end

local function fly(item, dt)
  item.prev_x, item.prev_y, item.prev_angle = item.x, item.y, item.angle
  item.prev_age = item.age
  item.age = item.age + dt
  item.vy = item.vy + tuning.heap.tumble.gravity * dt
  item.x = item.x + item.vx * dt
  item.y = item.y + item.vy * dt
  item.angle = item.angle + item.vx * dt * SPIN_PER_UNIT
  if item.x < WALL_MARGIN then item.vx = math.abs(item.vx) end
  if item.x > game.width - WALL_MARGIN then item.vx = -math.abs(item.vx) end
end

local function rescue(item)
  events.emit("heap_rescue", item)
  table.insert(state.basket.load, item.fruit)
end

---Moves the tumbling fruit, and puts what is caught back in a basket.
---@param dt number
function tumble.update(dt)
  local all = state.tumbling_fruit
  for i = #all, 1, -1 do
    local item = all[i]
    fly(item, dt)
    local basket, distance = players.basket_passed_by(item)
    local is_caught = basket and basket.shut == 0 and distance < basket.width / 2 + tumble.CATCH_MARGIN
    if basket and is_caught and not state.wave.ending then players.with_basket(basket, rescue, item) end
    if is_caught or item.y > tuning.fall.ground_y then table.remove(all, i) end
  end
end

return tumble
