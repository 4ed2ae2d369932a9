-- This file draws the game and its hitbox overlay. It reads `state`, and never changes it.
local field = require "field"

local picture = {}

local MIDDLE = game.width / 2
local CREAM = "#fff1d6"
local GOLD = "#ffd04a"

local BACKDROP = {
  { shape = "rect", x = MIDDLE, y = 360, w = 1400, h = 800, color = "#1a1642", bottom_color = "#5c386c" },
  { sprite = "stars", x = MIDDLE, y = 270 },
  { shape = "rect", x = MIDDLE, y = field.TOP + 400, w = field.RIGHT - field.LEFT, h = 800, color = "#0f1132b0" },
  {
    shape = "rect", x = MIDDLE, y = field.TOP + 400, w = field.RIGHT - field.LEFT + 12, h = 812,
    corner = 10, stroke = 6, color = "#8474cc",
  },
}

local function paddle_item(paddle)
  return {
    shape = "rect", w = paddle.w, h = paddle.h, corner = 9, color = GOLD,
    x = paddle.x, y = paddle.y, prev_x = paddle.prev_x,
  }
end

local function outline(body, width, height)
  return {
    shape = "rect", w = width, h = height, stroke = 2, color = "cyan",
    x = body.x, y = body.y, prev_x = body.prev_x, prev_y = body.prev_y,
  }
end

---Returns everything to draw, from back to front.
---@return Snapshot
function picture.everything()
  return {
    BACKDROP,
    state.bricks,
    { shape = "player", items = { paddle_item(state.paddle), state.ball } },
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

---Returns the shapes that collisions use. The ball collides as a square.
---@return Snapshot
function picture.hitboxes()
  local ball_size = 2 * field.BALL_RADIUS
  local items = {
    outline(state.paddle, state.paddle.w, state.paddle.h),
    outline(state.ball, ball_size, ball_size),
  }
  for _, brick in ipairs(state.bricks) do
    table.insert(items, outline(brick, brick.w, brick.h))
  end
  return items
end

return picture
