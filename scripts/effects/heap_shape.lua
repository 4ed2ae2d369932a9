-- This file says where the fruit of a heap lie. The picture and the effects share it, so that they agree.
-- Places are measured from the centre of the basket's rim, and a negative y is above it.
local heap_shape = {}

---The fruit of a load is drawn at this scale.
---@type number
heap_shape.SCALE = 0.72

---A taller heap than this is drawn no taller.
---@type integer
heap_shape.MAX_FRUIT = 60

local FIRST_ROWS = { 3, 2 } -- Above these, rows of two and of one take turns.
local COLUMN_SPACING = 30
local ROW_SPACING = 24
local BASE_HEIGHT = 8
local MAX_HEIGHT = 400 -- The rows of a huge heap are packed closer, so that it stays clear of the branches.
local MIN_REACH = 34
local REACH_PER_HEIGHT = 0.42
local BEND = 1.7 -- At 1 the heap would tilt like a post. Above that, its top bends further than its foot.

-- These are the row and the x of each fruit, from the bottom up.
local row_of, x_of = {}, {}
for row = 1, heap_shape.MAX_FRUIT do
  local columns = FIRST_ROWS[row] or (1 + row % 2)
  for column = 1, columns do
    table.insert(row_of, row)
    table.insert(x_of, (column - (columns + 1) / 2) * COLUMN_SPACING)
  end
end

---Returns the row of a fruit of the heap, and its x in that row.
---@param index integer It is 1 for the lowest fruit above the basket's capacity.
---@return integer row
---@return number x
function heap_shape.slot(index)
  index = math.min(index, heap_shape.MAX_FRUIT)
  return row_of[index], x_of[index]
end

---Returns the y of a row when the heap stands upright, and how far sideways it is at the tipping point.
---@param row integer
---@param count integer How many fruit the heap has.
---@return number y
---@return number reach
function heap_shape.row(row, count)
  local rows = heap_shape.slot(count)
  local height = math.min(rows * ROW_SPACING, MAX_HEIGHT)
  local share = row / rows
  return -BASE_HEIGHT - height * share, (MIN_REACH + REACH_PER_HEIGHT * height) * share ^ BEND
end

---Returns where a fruit of a basket's heap is in the field.
---@param basket Basket
---@param index integer As for `slot`. Fruit that is inside the basket has an index of 0 or less.
---@param count integer How many fruit the heap has.
---@return number x
---@return number y
function heap_shape.place(basket, index, count)
  if index < 1 then return basket.x, basket.y end
  local row, x = heap_shape.slot(index)
  local y, reach = heap_shape.row(row, count)
  return basket.x + x + reach * basket.heap.lean, basket.y + y
end

---Returns how many fruit of a basket's load lie inside it, and how many more still stand in its heap.
---@param basket Basket
---@return integer inside
---@return integer in_heap
function heap_shape.counts(basket)
  local size = #basket.load
  local inside = math.floor(basket.capacity)
  if size <= inside then return size, 0 end
  if inside < 0 then inside = 0 end
  return inside, math.max(size - inside - math.floor(basket.heap.poured or 0), 0)
end

return heap_shape
