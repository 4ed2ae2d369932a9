-- This file has the hero's running and jumping. Speeds are in the map's pixels a second.
local level = require "level"

local hero = {}

---@class Hero: Body
---@field vx number
---@field vy number
---@field facing 1|-1
---@field on_ground boolean
---@field air_seconds number The time since the feet left the ground.
---@field wish_seconds number How much longer the last press of Jump still counts.
---@field jumps integer How many were made since the feet left the ground.
---@field is_rising boolean True while letting go of Jump would cut the jump short.
---@field checkpoint { x: number, y: number }

local RUN_SPEED = 110
local ACCELERATION = 900
local GRAVITY = 900
local JUMP_SPEED = 315
local FALL_SPEED = 340
local GRACE_SECONDS = 0.1 -- A jump works if it is pressed this long before landing, or after running off an edge.
local WIDTH, HEIGHT = 10, 14

local function start_point()
  for _, object in ipairs(level.objects) do
    if object.type == "start" then return { x = object.x, y = object.y - HEIGHT } end
  end
  error("level.json needs an object of the class 'start' in its layer 'things'")
end

---@return Hero
function hero.new()
  local start = start_point()
  return {
    x = start.x, y = start.y, w = WIDTH, h = HEIGHT, vx = 0, vy = 0, facing = 1, checkpoint = start,
    on_ground = false, air_seconds = 0, wish_seconds = 0, jumps = 0, is_rising = false,
  }
end

---Sends the hero back to the last flag.
---@param self Hero
function hero.hurt(self)
  game.play("ouch")
  game.shake(12)
  self.x, self.y = self.checkpoint.x, self.checkpoint.y
  self.prev_x, self.prev_y = self.x, self.y -- Otherwise the hero would be drawn on the way there.
  self.vx, self.vy = 0, 0
end

---Throws the hero upwards. This counts as a first jump, and letting go of Jump does not shorten it.
---@param self Hero
---@param speed number
function hero.bounce(self, speed)
  self.vy = -speed
  self.jumps = 1
  self.is_rising = false
end

local function run(self, dt)
  local most = ACCELERATION * dt
  self.vx = self.vx + math.max(-most, math.min(input.x * RUN_SPEED - self.vx, most))
  if input.x ~= 0 then self.facing = input.x < 0 and -1 or 1 end
  if level.move_x(self, self.vx * dt) then self.vx = 0 end
end

local function jump(self, dt)
  self.wish_seconds = input.pressed.jump and GRACE_SECONDS or self.wish_seconds - dt
  -- Walking off an edge uses up the first jump, once the grace is over.
  if self.air_seconds > GRACE_SECONDS then self.jumps = math.max(self.jumps, 1) end

  local jumps_allowed = game.option("double_jump") and 2 or 1
  if self.wish_seconds > 0 and self.jumps < jumps_allowed then
    game.play("jump", { pitch = 1 + self.jumps / 4 })
    self.vy = -JUMP_SPEED
    self.jumps = self.jumps + 1
    self.wish_seconds = 0
    self.is_rising = true
  elseif self.is_rising and self.vy < 0 and not input.held.jump then
    self.vy = self.vy / 2
    self.is_rising = false
  end
end

local function fall(self, dt)
  self.vy = math.min(self.vy + GRAVITY * dt, FALL_SPEED)
  local blocked = level.move_y(self, self.vy * dt)
  self.on_ground = blocked and self.vy > 0
  if blocked then self.vy = 0 end

  if self.on_ground then
    self.air_seconds = 0
    self.jumps = 0
  else
    self.air_seconds = self.air_seconds + dt
  end
end

---@param self Hero
---@param dt number
function hero.update(self, dt)
  self.prev_x, self.prev_y = self.x, self.y
  run(self, dt)
  jump(self, dt)
  fall(self, dt)
  if self.y > level.height + HEIGHT or level.tile_at(self.x, self.y).hurts then hero.hurt(self) end
end

return hero
