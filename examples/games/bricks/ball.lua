local field = require "field"

local ball = {}

---@class Ball: Item
---@field vx number
---@field vy number
---@field served boolean
---@field combo integer bricks since it left the paddle

local RADIUS = field.BALL_RADIUS
local STEEPEST_TURN = math.rad(60) -- at the paddle's ends

---@param paddle Body
---@return Ball
function ball.new(paddle)
  return {
    shape = "circle", r = RADIUS, color = "#fff1d6", x = paddle.x, y = paddle.y - paddle.h / 2 - RADIUS,
    vx = 0, vy = 0, served = false, combo = 0,
  }
end

local function touches(self, body)
  return math.abs(self.x - body.x) < body.w / 2 + RADIUS and math.abs(self.y - body.y) < body.h / 2 + RADIUS
end

local function launch(self, turn)
  local speed = field.BALL_SPEED + field.SPEED_PER_LEVEL * (state.level - 1)
  self.vx, self.vy, self.served, self.combo = speed * math.sin(turn), -speed * math.cos(turn), true, 0
  game.play("bounce")
end

local function break_brick(self)
  for i, brick in ipairs(state.bricks) do
    if touches(self, brick) then
      table.remove(state.bricks, i)
      self.combo = self.combo + 1
      state.points = state.points + brick.worth * self.combo
      game.play("catch", { pitch = 1 + self.combo / 8 })
      return true
    end
  end
end

-- Moving along one axis at a time tells which side of a brick was hit.
local function fly(self, dt)
  local x, y, paddle = self.x, self.y, state.paddle
  self.x = x + self.vx * dt
  if self.x < field.LEFT + RADIUS or self.x > field.RIGHT - RADIUS or break_brick(self) then
    self.x, self.vx = x, -self.vx
  end
  self.y = y + self.vy * dt
  if self.y < field.TOP + RADIUS or break_brick(self) then
    self.y, self.vy = y, -self.vy
  elseif self.vy > 0 and touches(self, paddle) then
    launch(self, STEEPEST_TURN * (self.x - paddle.x) / (paddle.w / 2 + RADIUS))
  end
end

---@param self Ball
---@param dt number
function ball.update(self, dt)
  self.prev_x, self.prev_y = self.x, self.y
  if not self.served then
    self.x = state.paddle.x
    if input.pressed.primary then launch(self, math.random() - 0.5) end
    return
  end
  -- In hops no longer than its radius, it cannot jump over anything.
  local hops = math.ceil(math.sqrt(self.vx ^ 2 + self.vy ^ 2) * dt / RADIUS)
  for _ = 1, hops do
    fly(self, dt / hops)
  end
end

return ball
