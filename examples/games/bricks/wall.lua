-- This file builds the wall of bricks for a level.
local field = require "field"

local wall = {}

---A body is a rectangle. Its `x` and `y` are its centre.
---@class Body
---@field x number
---@field y number
---@field w number
---@field h number
---@field prev_x? number

---A brick is also an item that can be drawn, so the bricks go into the picture as they are.
---@class Brick: Body
---@field worth integer

local COLUMNS = 10
local FIRST_LEVEL_ROWS = 3
local ROW_COLORS = { "#ff7a6b", "#ffa24a", "#ffd04a", "#a8c45a", "#6fc3d8", "#a478e0" }
local BRICK_WIDTH = 88
local BRICK_HEIGHT = 30
local GAP = 6
local SPACE_ABOVE = 50
local POINTS_PER_ROW = 10 -- Each row is worth this much more than the one below it.
local HOLE_CHANCE_PER_LEVEL = 0.1

local function new_brick(row, column, rows)
  local middle_column = (COLUMNS + 1) / 2
  return {
    shape = "rect", w = BRICK_WIDTH, h = BRICK_HEIGHT, corner = 7, color = ROW_COLORS[row],
    x = game.width / 2 + (column - middle_column) * (BRICK_WIDTH + GAP),
    y = field.TOP + SPACE_ABOVE + row * (BRICK_HEIGHT + GAP),
    worth = POINTS_PER_ROW * (rows - row + 1),
  }
end

---Returns the bricks of a level. Later levels have more rows, and more holes.
---@param level integer
---@return Brick[]
function wall.build(level)
  local rows = math.min(FIRST_LEVEL_ROWS + level - 1, #ROW_COLORS)
  local hole_chance = HOLE_CHANCE_PER_LEVEL * (level - 1)
  local bricks = {}
  for row = 1, rows do
    for column = 1, COLUMNS do
      if math.random() > hole_chance then table.insert(bricks, new_brick(row, column, rows)) end
    end
  end
  return bricks
end

return wall
