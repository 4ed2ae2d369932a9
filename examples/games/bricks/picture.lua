local field = require "field"

local picture = {}

local MIDDLE, CREAM, GOLD = game.width / 2, "#fff1d6", "#ffd04a"
local BACKDROP = {
  { shape = "rect", x = MIDDLE, y = 360, w = 1400, h = 800, color = "#1a1642", bottom_color = "#5c386c" },
  { sprite = "stars", x = MIDDLE, y = 270 },
  { shape = "rect", x = MIDDLE, y = field.TOP + 400, w = field.RIGHT - field.LEFT, h = 800, color = "#0f1132b0" },
  {
    shape = "rect", x = MIDDLE, y = field.TOP + 400, w = field.RIGHT - field.LEFT + 12, h = 812,
    corner = 10, stroke = 6, color = "#8474cc",
  },
}

local function box(body, color, stroke)
  return {
    shape = "rect", x = body.x, y = body.y, prev_x = body.prev_x, prev_y = body.prev_y, w = body.w, h = body.h,
    corner = stroke and 0 or 9, stroke = stroke, color = color,
  }
end

---@return Snapshot
function picture.everything()
  return {
    BACKDROP,
    state.bricks,
    box(state.paddle, GOLD),
    state.ball,
    {
      hide_in = "title",
      { text = state.points, x = field.LEFT, y = 38, size = 44, align = "left", color = GOLD },
      { text = ("Wall %d/%d"):format(state.level, field.LEVELS), x = MIDDLE, y = 38, size = 28, color = CREAM },
      { text = ("●"):rep(state.balls_left), x = field.RIGHT, y = 38, size = 44, align = "right", color = CREAM },
      not state.ball.served and {
        text = game.binding("primary") .. " serves", x = MIDDLE, y = 500, size = 32, color = CREAM,
      },
    },
  }
end

---@return Snapshot
function picture.hitboxes()
  local ball, side = state.ball, 2 * field.BALL_RADIUS
  local items = {
    box(state.paddle, "cyan", 2),
    box({ x = ball.x, y = ball.y, prev_x = ball.prev_x, prev_y = ball.prev_y, w = side, h = side }, "cyan", 2),
  }
  for _, brick in ipairs(state.bricks) do
    table.insert(items, box(brick, "cyan", 2))
  end
  return items
end

return picture
