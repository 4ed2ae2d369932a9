-- Flecks and rising figures. They change no rule.
local maths = require "maths"
local timer = require "timer"
local tuning = require "tuning"

local effects = {}

---@class Effect: Moving, Item
---@field vx number
---@field vy number
---@field gravity number
---@field life number seconds that are left

---@class (partial) State
---@field effects Effect[]

local FADE_SECONDS = 0.25

function effects.init()
  state.effects = {}
end

---Throws flecks upwards.
---@param x number
---@param y number
---@param count integer
---@param color Color
function effects.burst(x, y, count, color)
  for _ = 1, count do
    table.insert(state.effects, {
      sprite = "fleck", color = color, angle = maths.random_between(0, math.pi),
      x = x, y = y, prev_x = x, prev_y = y,
      vx = maths.random_between(-220, 220), vy = maths.random_between(-420, -120),
      gravity = tuning.effects.gravity, life = tuning.effects.fleck_seconds,
    })
  end
end

---Floats a text upwards.
---@param text string
---@param x number
---@param y number
---@param size number
---@param color Color
function effects.figure(text, x, y, size, color)
  table.insert(state.effects, {
    text = text, size = size, color = color,
    x = x, y = y, prev_x = x, prev_y = y,
    vx = 0, vy = -tuning.effects.figure_rise, gravity = 0, life = tuning.effects.figure_seconds,
  })
end

---@param dt number
function effects.update(dt)
  for i = #state.effects, 1, -1 do
    local effect = state.effects[i]
    effect.prev_x = effect.x
    effect.prev_y = effect.y
    effect.vy = effect.vy + effect.gravity * dt
    effect.x = effect.x + effect.vx * dt
    effect.y = effect.y + effect.vy * dt
    effect.life = timer.count_down(effect.life, dt)
    effect.opacity = effect.life / FADE_SECONDS
    if effect.life == 0 then table.remove(state.effects, i) end
  end
end

return effects
