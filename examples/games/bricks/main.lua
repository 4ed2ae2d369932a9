-- Bricks is a complete game of its own: break every brick with a ball and a paddle.
-- Play it with: windfall --start --scripts examples/games/bricks
local ball = require "ball"
local field = require "field"
local picture = require "picture"
local wall = require "wall"

---@class (partial) State
---@field paddle Body
---@field ball Ball
---@field bricks Brick[]
---@field level integer
---@field points integer
---@field balls_left integer

local BOT = {
  min_offset = 12, -- It meets the ball at least this far from the paddle's centre.
  ticks_per_unit = 16, -- That offset keeps growing, so that the ball does not repeat one route for ever.
  cycle_ticks = 500,
  slowing_distance = 30,
  serve_every_ticks = 60,
}

game.declare {
  modes = { { name = "bricks", title = "Bricks", about = "Clear three walls with three balls" } },
  music = "music",
  primary = "Serve",
  secondary = "Hurry",
}

local function start_level(level)
  state.level = level
  state.bricks = wall.build(level)
  state.ball = ball.new(state.paddle)
end

function init()
  state.points = 0
  state.balls_left = field.BALLS
  state.paddle = { x = game.width / 2, y = field.PADDLE_Y, w = field.PADDLE_WIDTH, h = field.PADDLE_HEIGHT }
  start_level(1)
end

local function clamp(value, low, high)
  return math.max(low, math.min(value, high))
end

local function move_paddle(paddle, dt)
  local max_distance = field.PADDLE_SPEED * dt
  if input.held.secondary then max_distance = max_distance * field.HURRY_MULTIPLIER end

  local distance = input.x * max_distance
  if input.pointer.active then distance = clamp(input.pointer.x - paddle.x, -max_distance, max_distance) end

  paddle.prev_x = paddle.x
  paddle.x = clamp(paddle.x + distance, field.LEFT + paddle.w / 2, field.RIGHT - paddle.w / 2)
end

local function finish(title)
  game.finish { score = state.points, title = title, summary = "Wall " .. state.level }
end

local function lose_ball()
  game.play("hit")
  game.shake(10)
  state.balls_left = state.balls_left - 1
  state.ball = ball.new(state.paddle)
  if state.balls_left == 0 then finish("Out of balls") end
end

local function clear_level()
  game.play("cleared")
  if state.level == field.LEVELS then
    finish("All clear!")
  else
    start_level(state.level + 1)
  end
end

---@param dt number
function update(dt)
  move_paddle(state.paddle, dt)
  ball.update(state.ball, dt)
  if state.ball.y > game.height + field.BALL_RADIUS then
    lose_ball()
  elseif #state.bricks == 0 then
    clear_level()
  end
end

---@return Snapshot
function snapshot()
  return picture.everything()
end

---@return Snapshot
function hitboxes()
  return picture.hitboxes()
end

---A race takes its lead from `score`.
---@return table<string, number>
function counters()
  return { score = state.points }
end

---The bot meets the ball off centre, so that it bounces towards the last brick.
---@return BotInput
function autoplay()
  local offset = BOT.min_offset + (game.tick % BOT.cycle_ticks) / BOT.ticks_per_unit
  local last_brick = state.bricks[#state.bricks]
  if last_brick.x >= state.ball.x then offset = -offset end

  local distance = state.ball.x + offset - state.paddle.x
  return {
    x = distance / BOT.slowing_distance,
    held = { secondary = true },
    pressed = { primary = game.tick % BOT.serve_every_ticks == 0 },
  }
end
