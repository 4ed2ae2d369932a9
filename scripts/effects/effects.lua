-- Flecks, rising figures and leaves on the wind. They change no rule, so they take no random numbers either.
local palette = require "palette"
local timer = require "timer"
local tuning = require "tuning"

local effects = {}

---@class Figure: Moving, Item
---@field life number seconds that are left

---@class Effects
---@field thrown table<string, Swarm> a swarm for each sprite that is in the air
---@field throws integer how many there have been
---@field leaves Swarm
---@field figures Figure[]
---@field time number seconds since the run began
---@field next_leaf number seconds
---@field squash number seconds until the basket has its shape back

---@class (partial) State
---@field effects Effects

effects.FADE_SECONDS = 0.25

local GOLDEN_ANGLE = 2.4 -- its multiples look scattered
local LEAF_GRAVITY = 55

function effects.init()
  state.effects = { thrown = {}, throws = 0, leaves = game.swarm(), figures = {}, time = 0, next_leaf = 0, squash = 0 }
end

---Throws something up from a place.
---@param sprite string
---@param place { x: number, y: number }
---@param color? Color
---@param scale? number
function effects.throw(sprite, place, color, scale)
  assert(type(place) == "table" and place.x and place.y, "a place must have an x and a y, as an object has")
  local self = state.effects
  self.throws = self.throws + 1
  self.thrown[sprite] = self.thrown[sprite] or game.swarm()
  local turn = self.throws * GOLDEN_ANGLE
  self.thrown[sprite]:add {
    x = place.x, y = place.y, color = color, scale = scale, angle = turn,
    vx = 230 * math.sin(turn), vy = -290 + 140 * math.cos(turn * 3), life = tuning.effects.fleck_seconds,
  }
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
    x = x, y = y, prev_x = x, prev_y = y, life = tuning.effects.figure_seconds,
  })
end

local function blow_leaf(self)
  local speed, turn = 260 + 70 * math.min(state.wave.number, 8), game.tick * GOLDEN_ANGLE
  self.leaves:add {
    x = -20, y = 330 + 170 * math.sin(turn), angle = 0.3 * math.cos(turn),
    vx = speed, vy = -70, life = game.width / speed + effects.FADE_SECONDS,
  }
  self.next_leaf = tuning.effects.breeze_gap
end

local function fly(swarm, gravity, dt)
  swarm:move(dt, 0, gravity)
  swarm:age(dt)
  swarm:cull()
end

local function rise(figures, dt)
  for i = #figures, 1, -1 do
    local figure = figures[i]
    figure.prev_y, figure.y = figure.y, figure.y - tuning.effects.figure_rise * dt
    figure.life = figure.life - dt
    figure.opacity = math.min(figure.life / effects.FADE_SECONDS, 1)
    if figure.life <= 0 then table.remove(figures, i) end
  end
end

---@param dt number
function effects.update(dt)
  local self = state.effects
  self.time = self.time + dt
  self.squash = timer.count_down(self.squash, dt)
  self.next_leaf = timer.count_down(self.next_leaf, dt)
  if self.next_leaf == 0 then blow_leaf(self) end
  fly(self.leaves, LEAF_GRAVITY, dt)
  for sprite, swarm in pairs(self.thrown) do
    fly(swarm, tuning.effects.gravity, dt)
    if #swarm == 0 then self.thrown[sprite] = nil end
  end
  rise(self.figures, dt)
end

return effects
