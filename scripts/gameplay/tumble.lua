-- When a heap topples, its top few fruit tumble through the air, and a quick basket can win them back.
-- They are not objects: they were caught once already, so they keep their value and count for no streak.
local events = require "events"
local look = require "look"
local players = require "players"
local tuning = require "tuning"

local tumble = {}

---@class Tumbling: Moving, Item
---@field fruit Fruit
---@field vx number
---@field vy number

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

---Throws the top of a basket's load to one side. The higher a fruit lay, the higher and further it flies.
---@param basket Basket
---@param side integer -1 for left or 1 for right.
function tumble.throw(basket, side)
  local settings = tuning.heap.tumble
  local count = math.min(settings.fruit, #basket.load)
  for i = 1, count do
    local fruit = basket.load[#basket.load - count + i]
    local share = i / count
    local x, y = basket.x, basket.y - START_HEIGHT
    local item = {
      fruit = fruit, x = x, y = y, prev_x = x, prev_y = y, angle = 0,
      vx = side * settings.spread * (0.3 + 0.7 * share), vy = -settings.toss * share,
    }
    table.insert(state.tumbling_fruit, look(item, fruit.kind, 0.8))
  end
end

local function fly(item, dt)
  item.prev_x, item.prev_y, item.prev_angle = item.x, item.y, item.angle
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
