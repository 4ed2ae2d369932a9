-- Flecks, rising figures and leaves on the wind. They change no rule, so they take no random numbers either.
local palette = require "palette"
local timer = require "timer"
local tuning = require "tuning"

local effects = {}

---@class Effect: Moving, Item
---@field vx number
---@field vy number
---@field gravity number
---@field life number seconds that are left

---@class Effects
---@field flecks Effect[]
---@field figures Effect[]
---@field breeze Effect[]
---@field time number seconds since the run began
---@field next_leaf number seconds
---@field squash number seconds until the basket has its shape back

---@class (partial) State
---@field effects Effects

local FADE_SECONDS = 0.25
local GOLDEN_ANGLE = 2.4 -- its multiples look scattered

function effects.init()
  state.effects = { flecks = {}, figures = {}, breeze = {}, time = 0, next_leaf = 0, squash = 0 }
end

---Throws something up from a place.
---@param sprite string
---@param place { x: number, y: number }
---@param color? Color
---@param scale? number
function effects.throw(sprite, place, color, scale)
  assert(type(place) == "table" and place.x and place.y, "a place must have an x and a y, as an object has")
  local flecks, numbers = state.effects.flecks, tuning.effects
  local turn = (game.tick + #flecks) * GOLDEN_ANGLE
  table.insert(flecks, {
    sprite = sprite, color = color, scale = scale, angle = turn,
    x = place.x, y = place.y, prev_x = place.x, prev_y = place.y,
    vx = 230 * math.sin(turn), vy = -290 + 140 * math.cos(turn * 3),
    gravity = numbers.gravity, life = numbers.fleck_seconds,
  })
end

---@param place { x: number, y: number }
---@param count number
---@param color Color
function effects.burst(place, count, color)
  for _ = 1, count do
    effects.throw("fleck", place, color)
  end
end

---Floats a text upwards.
---@param text string|number
---@param x number
---@param y number
---@param size number
---@param color Color
function effects.figure(text, x, y, size, color)
  table.insert(state.effects.figures, {
    text = text, size = size, color = color, outline_color = palette.ink,
    x = x, y = y, prev_x = x, prev_y = y,
    vx = 0, vy = -tuning.effects.figure_rise, gravity = 0, life = tuning.effects.figure_seconds,
  })
end

local function blow_leaf(self)
  local speed, turn = 260 + 70 * math.min(state.wave.number, 8), game.tick * GOLDEN_ANGLE
  local x, y = -20, 330 + 170 * math.sin(turn)
  table.insert(self.breeze, {
    sprite = "fleck", color = palette.breeze, angle = 0.3 * math.cos(turn), scale = 0.8,
    x = x, y = y, prev_x = x, prev_y = y, vx = speed, vy = -70, gravity = 55, life = game.width / speed + FADE_SECONDS,
  })
  self.next_leaf = tuning.effects.breeze_gap
end

local function fly(list, dt)
  for i = #list, 1, -1 do
    local effect = list[i]
    local x, y, vy, life = effect.x, effect.y, effect.vy + effect.gravity * dt, effect.life - dt
    effect.prev_x, effect.x = x, x + effect.vx * dt
    effect.prev_y, effect.y = y, y + vy * dt
    effect.vy, effect.life = vy, life
    if life < FADE_SECONDS then effect.opacity = life / FADE_SECONDS end
    if life <= 0 then table.remove(list, i) end
  end
end

---@param dt number
function effects.update(dt)
  local self = state.effects
  self.time = self.time + dt
  self.squash = timer.count_down(self.squash, dt)
  self.next_leaf = timer.count_down(self.next_leaf, dt)
  if self.next_leaf == 0 then blow_leaf(self) end
  fly(self.flecks, dt)
  fly(self.figures, dt)
  fly(self.breeze, dt)
end

return effects
