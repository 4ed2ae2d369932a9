-- The ball waits on the paddle until it is served. Then it bounces off the sides, the bricks and the paddle.
local field = require "field"

local ball = {}

---@class Ball: Item
---@field vx number
---@field vy number
---@field served boolean
---@field combo integer Bricks that it has broken since it left the paddle.

local RADIUS = field.BALL_RADIUS
local MAX_BOUNCE_ANGLE = math.rad(60) -- The ball leaves either end of the paddle at this angle from straight up.
local PITCH_PER_BRICK = 1 / 8

---Returns a new ball that rests on the paddle.
---@param paddle Body
---@return Ball
function ball.new(paddle)
  return {
    shape = "circle",
    r = RADIUS,
    color = "#fff1d6",
    x = paddle.x,
    y = paddle.y - paddle.h / 2 - RADIUS,
    vx = 0,
    vy = 0,
    served = false,
    combo = 0,
  }
end

local function touches(self, body)
  return math.abs(self.x - body.x) < body.w / 2 + RADIUS and math.abs(self.y - body.y) < body.h / 2 + RADIUS
end

local function launch(self, angle)
  local speed = field.BALL_SPEED + field.SPEED_PER_LEVEL * (state.level - 1)
  self.vx = speed * math.sin(angle)
  self.vy = -speed * math.cos(angle)
  self.served = true
  self.combo = 0
  game.play("bounce")
end

-- Breaks a brick that the ball touches, and tells whether there was one.
local function break_brick(self)
  for i, brick in ipairs(state.bricks) do
    if touches(self, brick) then
      table.remove(state.bricks, i)
      self.combo = self.combo + 1
      state.points = state.points + brick.worth * self.combo
      game.play("catch", { pitch = 1 + self.combo * PITCH_PER_BRICK })
      return true
    end
  end
  return false
end

local function move_sideways(self, dt)
  local old_x = self.x
  self.x = old_x + self.vx * dt
  local hits_side = self.x < field.LEFT + RADIUS or self.x > field.RIGHT - RADIUS
  if hits_side or break_brick(self) then
    self.x = old_x
    self.vx = -self.vx
  end
end

local function move_vertically(self, dt)
  local paddle = state.paddle
  local old_y = self.y
  self.y = old_y + self.vy * dt
  local hits_top = self.y < field.TOP + RADIUS
  if hits_top or break_brick(self) then
    self.y = old_y
    self.vy = -self.vy
  elseif self.vy > 0 and touches(self, paddle) then
    local offset = self.x - paddle.x
    local max_offset = paddle.w / 2 + RADIUS
    launch(self, MAX_BOUNCE_ANGLE * offset / max_offset)
  end
end

---Moves the ball for one step.
---@param self Ball
---@param dt number
function ball.update(self, dt)
  self.prev_x = self.x
  self.prev_y = self.y
  if not self.served then
    self.x = state.paddle.x
    if input.pressed.primary then launch(self, math.random() - 0.5) end
    return
  end

  -- The ball moves at most its own radius at a time, so that it cannot skip over anything.
  local speed = math.sqrt(self.vx ^ 2 + self.vy ^ 2)
  local moves = math.ceil(speed * dt / RADIUS)
  for _ = 1, moves do
    -- Moving along one axis at a time shows which side of a brick was hit.
    move_sideways(self, dt / moves)
    move_vertically(self, dt / moves)
  end
end

return ball
