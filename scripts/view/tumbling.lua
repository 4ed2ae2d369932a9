-- This file draws the fruit that tumbles from a heap and can still be won back.
-- The rules throw them all from one point. Here each sets off from where it lay, on an arc of its own, so that they
-- can be told apart. It comes down on the rim just where and when the rules say.
local maths = require "maths"
local tuning = require "tuning"

local view = {}

local HOP = 170 -- The top fruit flies this much higher than the rules say, and the lowest no higher.
local HALO_SPIN = 0.3 -- A halo turns by this fraction of what its fruit does.
local SIDE_MARGIN = 20

local function place(fruit, x, y, seconds)
  local flight = fruit.flight
  local gone = math.min(seconds / flight.seconds, 1)
  local left = 1 - gone
  local hop = HOP * flight.rank * 4 * gone * left -- This is a parabola, which is highest halfway.
  return maths.clamp(x + flight.lay_x * left, SIDE_MARGIN, game.width - SIDE_MARGIN), y + flight.lay_y * left - hop
end

---Returns the items of the fruit. Each has a halo, and a spot on the ground below it.
---@return Snapshot
function view.items()
  local marks, fruits = {}, {}
  for i, fruit in ipairs(state.tumbling_fruit) do
    local x, y = place(fruit, fruit.x, fruit.y, fruit.age)
    local prev_x, prev_y = place(fruit, fruit.prev_x, fruit.prev_y, fruit.prev_age)
    marks[i] = {
      { sprite = "heap_spot", x = x, prev_x = prev_x, y = tuning.fall.ground_y - 6 },
      { sprite = "heap_halo", x = x, prev_x = prev_x, y = y, prev_y = prev_y, angle = fruit.angle * HALO_SPIN },
    }
    fruits[i] = {
      sprite = fruit.sprite, color = fruit.color, scale = fruit.scale,
      x = x, prev_x = prev_x, y = y, prev_y = prev_y, angle = fruit.angle, prev_angle = fruit.prev_angle,
    }
  end
  return { marks, fruits }
end

return view
