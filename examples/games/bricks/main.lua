-- A different game on the same host. Play it with --scripts, and not with --mod.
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

game.declare {
  modes = { { name = "bricks", title = "Bricks", about = "Clear three walls with three balls" } },
  music = "music", primary = "Serve", secondary = "Hurry",
}

local function begin_level(level)
  state.level, state.bricks, state.ball = level, wall.build(level), ball.new(state.paddle)
end

function init()
  state.points, state.balls_left = 0, field.BALLS
  state.paddle = { x = game.width / 2, y = field.PADDLE_Y, w = field.PADDLE_WIDTH, h = 18 }
  begin_level(1)
end

local function steer(paddle, dt)
  local reach = field.PADDLE_SPEED * dt * (input.held.secondary and 2 or 1)
  local wanted = input.pointer.active and input.pointer.x - paddle.x or input.x * reach
  local x = paddle.x + math.max(-reach, math.min(wanted, reach))
  paddle.prev_x, paddle.x = paddle.x, math.max(field.LEFT + paddle.w / 2, math.min(x, field.RIGHT - paddle.w / 2))
end

local function finish(title)
  game.finish { score = state.points, title = title, summary = "Wall " .. state.level }
end

local function lose_ball()
  game.play("hit")
  game.shake(10)
  state.balls_left, state.ball = state.balls_left - 1, ball.new(state.paddle)
  if state.balls_left == 0 then finish("Out of balls") end
end

local function clear_level()
  game.play("cleared")
  if state.level == field.LEVELS then finish("All clear!") else begin_level(state.level + 1) end
end

---@param dt number
function update(dt)
  steer(state.paddle, dt)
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

---It meets the ball a little to one side, which sends that towards the last brick.
---@return BotInput
function autoplay()
  local lean = state.bricks[#state.bricks].x < state.ball.x and 1 or -1
  local distance = state.ball.x + lean * (12 + game.tick % 500 / 16) - state.paddle.x
  return { x = distance / 30, held = { secondary = true }, pressed = { primary = game.tick % 60 == 0 } }
end
