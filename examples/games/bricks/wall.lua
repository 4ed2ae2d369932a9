local field = require "field"

local wall = {}

---@class Body a rectangle around its centre
---@field x number
---@field y number
---@field w number
---@field h number
---@field prev_x? number

---A brick is also an item, so the bricks go into the snapshot as they are.
---@class Brick: Body
---@field worth integer

local COLUMNS, WIDTH, HEIGHT, GAP = 10, 88, 30, 6
local COLORS = { "#ff7a6b", "#ffa24a", "#ffd04a", "#a8c45a", "#6fc3d8", "#a478e0" }

---@param level integer
---@return Brick[]
function wall.build(level)
  local bricks, rows = {}, math.min(2 + level, #COLORS)
  for row = 1, rows do
    for column = 1, COLUMNS do
      if math.random() > 0.1 * (level - 1) then
        table.insert(bricks, {
          shape = "rect", w = WIDTH, h = HEIGHT, corner = 7, color = COLORS[row], worth = 10 * (rows - row + 1),
          x = game.width / 2 + (column - (COLUMNS + 1) / 2) * (WIDTH + GAP), y = field.TOP + 50 + row * (HEIGHT + GAP),
        })
      end
    end
  end
  return bricks
end

return wall
