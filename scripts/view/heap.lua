-- This file draws the fruit of a load: snug in the basket up to its capacity, and above that in a heap that bends.
-- Each row of the heap is a group. The rows are built when the load changes, and only moved in other steps.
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
    table.insert(rows, { shape = "group", items = {}, upright_y = y, reach = reach, share = row / top_row })
  end
  for i = 1, count do
    local row, x = heap_shape.slot(i)
    table.insert(rows[top_row + 1 - row].items, fruit_item(load[inside + i], inside + i, x, 0))
  end
  return rows
end

local function build(basket, inside, count)
  local built = { inside = inside, count = count, width = basket.width, kinds = {}, stings = {} }
  for i = 1, inside + count do
    built.kinds[i], built.stings[i] = basket.load[i].kind, basket.load[i].is_stung
  end
  built.snug = snug_items(basket.load, inside, basket.width)
  built.rows = heap_rows(basket.load, inside, count)
  return built
end

local function is_current(built, basket, inside, count)
  if not built or built.inside ~= inside or built.count ~= count or built.width ~= basket.width then return false end
  local load, kinds, stings = basket.load, built.kinds, built.stings
  for i = 1, inside + count do
    local fruit = load[i]
    if fruit.kind ~= kinds[i] or fruit.is_stung ~= stings[i] then return false end
  end
  return true
end

local function bend(rows, lean, prev_lean)
  local lift, prev_lift = TIPPING.lift * lean * lean, TIPPING.lift * prev_lean * prev_lean
  local spread = TIPPING.spread * lean * lean
  local angle, prev_angle = TIPPING.angle * lean, TIPPING.angle * prev_lean
  for i = 1, #rows do
    local row = rows[i]
    local reach, share, y = row.reach, row.share, row.upright_y
    row.x, row.prev_x = reach * lean, reach * prev_lean
    row.y, row.prev_y = y + y * lift * share, y + y * prev_lift * share
    row.angle, row.prev_angle = angle * share, prev_angle * share
    row.scale = 1
    row.stretch_x = 1 + spread * share
  end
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

local built_for_player = {}

---Returns the item of a basket's load.
---@param basket Basket
---@param rim_y number Where the rim is drawn.
---@param squash number How far the basket is squashed, from 0 upwards. The heap settles with it.
---@return Item|false
function view.item(basket, rim_y, squash)
  local inside, count = heap_shape.counts(basket)
  if inside + count == 0 then return false end
  count = math.min(count, heap_shape.MAX_FRUIT)
  local built = built_for_player[basket.player]
  if not is_current(built, basket, inside, count) then
    built = build(basket, inside, count)
    built_for_player[basket.player] = built
  end

  local rows = built.rows
  local marks
  if count > 0 then
    local danger = heap.danger(basket)
    local creak_lean = tuning.heap.creak_lean
    bend(rows, basket.heap.lean, basket.heap.prev_lean)
    rows[1].scale = 1 + SETTLE.pop * squash
    marks = tipping_marks.items(basket.heap, danger, rows[1].upright_y, rows[1].reach)
    if danger > creak_lean then rows = rattled(rows, math.min(0.3 + (danger - creak_lean) * 2, 1.2)) end
  end
  return {
    shape = "group", camera = false, x = basket.x, prev_x = basket.prev_x, y = rim_y,
    stretch_y = 1 - SETTLE.sink * squash,
    items = { marks, rows, built.snug },
  }
end

return view
