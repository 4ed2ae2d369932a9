local effects, maths, objects = require "effects", require "maths", require "objects"
local palette, timer, tuning = require "palette", require "timer", require "tuning"

local Crow = {}
Crow.__index = Crow
game.class("Crow", Crow)

function Crow.new()
  local heading = maths.chance(0.5) and 1 or -1
  return setmetatable({
    x = game.width / 2 - heading * 700, y = maths.random_between(170, 260), heading = heading,
    phase = "cruise", wait = maths.random_between(1, 2.5), age = 0,
  }, Crow)
end

function Crow:cruise(dt)
  self.x = self.x + self.heading * tuning.crows.speed * dt
  self.y = self.y + math.cos(self.age * 3) * 50 * dt
  if self.wait > 0 then return end
  if #state.basket.load >= tuning.crows.tempting_load then
    self.phase, self.wait = "aim", tuning.crows.aim_seconds
    game.play("caw")
  else
    self.wait = tuning.crows.egg_gap
    objects.drop { kind = "egg", x = maths.clamp(self.x, 60, game.width - 60) }.y = self.y
  end
end

function Crow:aim()
  self.target = state.basket.x
  self.heading = self.target > self.x and 1 or -1
  if self.wait == 0 then self.phase = "dive" end
end

function Crow:dive(dt)
  local basket, stride = state.basket, tuning.crows.dive_speed * dt
  local dx, dy = self.target - self.x, basket.y - 20 - self.y
  local distance = math.sqrt(dx * dx + dy * dy)
  if distance > stride then
    self.x, self.y = self.x + dx / distance * stride, self.y + dy / distance * stride
    return
  end
  self.phase = "flee"
  if math.abs(self.x - basket.x) > basket.width / 2 then return end
  if basket.shut > 0 then return self:stun() end
  local stolen = table.remove(basket.load)
  if stolen then
    self.loot = stolen.kind
    effects.figure("Thief!", self.x, self.y - 40, 30, palette.red)
  end
end

function Crow:flee(dt)
  self.x, self.y = self.x + self.heading * 320 * dt, self.y - 300 * dt
end

function Crow:stun()
  self.gone = true
  state.crows.stunned = state.crows.stunned + 1
  effects.throw("crow_up", self)
  effects.burst(self, 16, palette.ink)
  require("score").bonus(tuning.crows.points, self)
  game.play("caw", { pitch = 1.6 })
end

function Crow:update(dt)
  self.prev_x, self.prev_y = self.x, self.y
  self.age, self.wait = self.age + dt, timer.count_down(self.wait, dt)
  self[self.phase](self, dt)
  if self.y < -60 or math.abs(self.x - game.width / 2) > 760 then self.gone = true end
end

return Crow
