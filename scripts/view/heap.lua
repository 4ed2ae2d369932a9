-- This file draws the fruit of a load: snug in the basket up to its capacity, and above that in a heap that bends.
-- Each row of the heap is a group. Its fruit is cached, so most steps only move the rows.
local heap = require "heap"
local heap_shape = require "heap_shape"
local look = require "look"
local maths = require "maths"
local tipping_marks = require "view.tipping_marks"
local tuning = require "tuning"

local view = {}

local SNUG = { columns = 6, rows = 3, width_share = 0.7, y = -6, row_rise = 5 }
local SNUG_ORDER = { 3, 4, 2, 5, 1, 6 } -- The basket fills from the middle outwards.
local MAX_TILT = 0.4 -- Each fruit lies at its own angle, up to this.
local STUNG = { color = "#a89c78", stretch_y = 0.82 }

-- At the tipping point the top row has turned this far, and the fruit in it have moved this much apart.
local TIPPING = { angle = 0.75, spread = 0.16, lift = 0.07 }
local RATTLE = { rows = 2, distance = 4, angle = 0.22, speed = 1.9 }
local SETTLE = { sink = 0.5, pop = 2.6 } -- These multiply the basket's squash.

local function fruit_item(fruit, index, x, y)
  local angle = MAX_TILT * math.sin(index * maths.GOLDEN_ANGLE)
  local item = look({ x = x, y = y, angle = angle }, fruit.kind, heap_shape.SCALE)
  if not fruit.is_stung then return item end
  item.color, item.stretch_y = STUNG.color, STUNG.stretch_y
  return { item, { sprite = "heap_blight", x = x, y = y, angle = angle } }
end

-- What is further back comes first in these lists, so that lower fruit is drawn in front of it.
local function snug_items(load, count, width)
  local items = {}
  local spacing = width * SNUG.width_share / (SNUG.columns - 1)
  for i = math.min(count, SNUG.columns * SNUG.rows), 1, -1 do
    local row = math.floor((i - 1) / SNUG.columns)
    local column = SNUG_ORDER[(i - 1) % SNUG.columns + 1] - (SNUG.columns + 1) / 2
    local x = column * spacing * (1 - 0.2 * row)
    table.insert(items, fruit_item(load[i], i, x, SNUG.y - SNUG.row_rise * row))
  end
  return items
end

local function heap_rows(load, inside, count)
  local rows = {}
  local top_row = count > 0 and heap_shape.slot(count) or 0
  for row = top_row, 1, -1 do
    local y, reach = heap_shape.row(row, count)
    table.insert(rows, { items = {}, y = y, reach = reach, share = row / top_row })
  end
  for i = 1, count do
    local row, x = heap_shape.slot(i)
    table.insert(rows[top_row + 1 - row].items, fruit_item(load[inside + i], inside + i, x, 0))
  end
  return rows
end

-- Returns all that changes only with the load.
local function stack_of(basket, inside, count)
  return {
    snug = snug_items(basket.load, inside, basket.width),
    rows = heap_rows(basket.load, inside, math.min(count, heap_shape.MAX_FRUIT)),
  }
end

local function bent(rows, lean, prev_lean)
  local lift, prev_lift = TIPPING.lift * lean * lean, TIPPING.lift * prev_lean * prev_lean
  local spread = TIPPING.spread * lean * lean
  local angle, prev_angle = TIPPING.angle * lean, TIPPING.angle * prev_lean
  local groups = {}
  for i = 1, #rows do
    local row = rows[i]
    local reach, share, y = row.reach, row.share, row.y
    groups[i] = {
      shape = "group", items = row.items, stretch_x = 1 + spread * share,
      x = reach * lean, prev_x = reach * prev_lean,
      y = y + y * lift * share, prev_y = y + y * prev_lift * share,
      angle = angle * share, prev_angle = prev_angle * share,
    }
  end
  return groups
end

-- Returns the rows with the top ones shaking. A player who has chosen reduced motion sees them steady.
local function rattled(rows, strength)
  local items = { unpack(rows) }
  for i = 1, math.min(RATTLE.rows, #rows) do
    local row = rows[i]
    local shake = strength * math.sin(game.tick * RATTLE.speed + i * maths.GOLDEN_ANGLE) / i
    local hop = RATTLE.distance * math.abs(shake) * 2
    items[i] = {
      { hide_in = "full_motion", row },
      {
        shape = "group", hide_in = "reduced_motion", items = row.items, stretch_x = row.stretch_x,
        x = row.x + RATTLE.distance * shake, prev_x = row.prev_x, y = row.y - hop, prev_y = row.prev_y - hop,
        angle = row.angle + RATTLE.angle * shake,
      },
    }
  end
  return items
end

---Returns the item of a basket's load.
---@param basket Basket
---@param rim_y number Where the rim is drawn.
---@param squash number How far the basket is squashed, from 0 upwards. The heap settles with it.
---@return Item|false
function view.item(basket, rim_y, squash)
  local inside, count = heap_shape.counts(basket)
  if inside + count == 0 then return false end

  local stack = game.cached(stack_of, basket, inside, count)
  local rows, marks
  local top = stack.rows[1]
  if top then
    local danger = heap.danger(basket)
    local creak_lean = tuning.heap.creak_lean
    rows = bent(stack.rows, basket.heap.lean, basket.heap.prev_lean)
    rows[1].scale = 1 + SETTLE.pop * squash
    marks = tipping_marks.items(basket.heap, danger, top.y, top.reach)
    if danger > creak_lean then rows = rattled(rows, math.min(0.3 + (danger - creak_lean) * 2, 1.2)) end
  end
  return {
    shape = "group", camera = false, x = basket.x, prev_x = basket.prev_x, y = rim_y,
    stretch_y = 1 - SETTLE.sink * squash,
    items = { marks, rows, stack.snug },
  }
end

return view
