-- Visual effects: thrown particles, floating texts, and leaves on the wind.
-- They never call math.random, because that would change what falls next.
local maths = require "maths"
local palette = require "palette"
local timer = require "timer"
local tuning = require "tuning"

local effects = {}

---A figure is a text that floats upwards, such as the points for a catch.
---@class Figure: Moving, Item
---@field life number Seconds until it disappears.

---@class Effects
---@field thrown table<string, Swarm> A swarm of particles for each sprite that is in the air.
---@field throws integer How many particles have been thrown in this run.
---@field leaves Swarm
---@field figures Figure[]
---@field time number Seconds since the run began.
---@field next_leaf number Seconds until the next leaf blows in.
---@field squash number Seconds until the basket is back in shape.

---@class (partial) State
---@field effects Effects

---Every effect fades out over this many seconds at the end of its life.
---@type number
effects.FADE_SECONDS = 0.25

---The wind looks stronger in each wave, up to this one.
---@type integer
effects.WINDIEST_WAVE = 8

-- Speeds are in units a second. A negative vertical speed is upwards.
local THROW = { max_vx = 230, mean_vy = -290, vy_spread = 140 }
local LEAF = {
  start_x = -20,
  mean_y = 330,
  y_spread = 170,
  max_angle = 0.3,
  base_speed = 260,
  speed_per_wave = 70,
  vy = -70,
  gravity = 55,
}

---Starts a run with no effects.
function effects.init()
  state.effects = {
    thrown = {},
    throws = 0,
    leaves = game.swarm(),
    figures = {},
    time = 0,
    next_leaf = 0,
    squash = 0,
  }
end

---Throws a sprite up into the air.
---@param sprite string
---@param place { x: number, y: number }
---@param color? Color
---@param scale? number
function effects.throw(sprite, place, color, scale)
  assert(type(place) == "table" and place.x and place.y, "a place must have an x and a y, as an object has")
  local self = state.effects
  if not self.thrown[sprite] then self.thrown[sprite] = game.swarm() end

  -- Each throw gets a different angle, which stands in for a random number.
  self.throws = self.throws + 1
  local angle = self.throws * maths.GOLDEN_ANGLE
  self.thrown[sprite]:add {
    x = place.x,
    y = place.y,
    vx = THROW.max_vx * math.sin(angle),
    vy = THROW.mean_vy + THROW.vy_spread * math.cos(angle * 3),
    angle = angle,
    color = color,
    scale = scale,
    life = tuning.effects.fleck_seconds,
  }
end

---Throws several small flecks up into the air.
---@param place { x: number, y: number }
---@param count number
---@param color Color
function effects.burst(place, count, color)
  for _ = 1, count do
    effects.throw("fleck", place, color)
  end
end

---Shows a text that floats upwards and fades.
---@param text string|number
---@param x number
---@param y number
---@param size number
---@param color Color
function effects.figure(text, x, y, size, color)
  table.insert(state.effects.figures, {
    text = text, size = size, color = color, outline_color = palette.ink,
    x = x, y = y, prev_x = x, prev_y = y,
    life = tuning.effects.figure_seconds,
  })
end

local function add_leaf(leaves)
  local wind = math.min(state.wave.number, effects.WINDIEST_WAVE)
  local speed = LEAF.base_speed + LEAF.speed_per_wave * wind
  local scatter = game.tick * maths.GOLDEN_ANGLE
  leaves:add {
    x = LEAF.start_x,
    y = LEAF.mean_y + LEAF.y_spread * math.sin(scatter),
    vx = speed,
    vy = LEAF.vy,
    angle = LEAF.max_angle * math.cos(scatter),
    life = game.width / speed + effects.FADE_SECONDS, -- It lives long enough to cross the field.
  }
end

local function update_particles(swarm, gravity, dt)
  swarm:move(dt, 0, gravity)
  swarm:age(dt)
  swarm:cull()
end

local function update_figures(figures, dt)
  for i = #figures, 1, -1 do
    local figure = figures[i]
    figure.prev_y = figure.y
    figure.y = figure.y - tuning.effects.figure_rise * dt
    figure.life = figure.life - dt
    figure.opacity = math.min(figure.life / effects.FADE_SECONDS, 1)
    if figure.life <= 0 then table.remove(figures, i) end
  end
end

---Moves every effect, and removes those that have ended.
---@param dt number
function effects.update(dt)
  local self = state.effects
  self.time = self.time + dt
  self.squash = timer.count_down(self.squash, dt)

  self.next_leaf = timer.count_down(self.next_leaf, dt)
  if self.next_leaf == 0 then
    add_leaf(self.leaves)
    self.next_leaf = tuning.effects.breeze_gap
  end
  update_particles(self.leaves, LEAF.gravity, dt)

  for sprite, swarm in pairs(self.thrown) do
    update_particles(swarm, tuning.effects.gravity, dt)
    if #swarm == 0 then self.thrown[sprite] = nil end
  end
  update_figures(self.figures, dt)
end

return effects
