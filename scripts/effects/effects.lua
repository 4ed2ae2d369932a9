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
---@field squashed_player integer Whose basket that is.
---@field flying table<string, Swarm> These are like `thrown`, but they are drawn behind what falls.
---@field perk_jumps table<string, number> Seconds until each perk's icon has landed.
---@field feats { name: string, seconds_left: number }[] Those that are waiting to be announced.
---@field heaps HeapEffects[] One for each player.
---@field count? Count The bank that is being counted out.
---@field fired PerkFired[] What the perks have done to the bank that is being made.
---@field uncounted number Points that have not yet rolled into the score on screen.
---@field biggest_bank integer
---@field rent_due integer This and the next three are as they were a moment ago.
---@field is_rent_covered boolean
---@field order_status "open"|"met"|"spoilt"
---@field seconds_left integer

---@class (partial) State
---@field effects Effects

---Every effect fades out over this many seconds at the end of its life.
---@type number
effects.FADE_SECONDS = 0.25

---The wind looks stronger in each wave, up to this one.
---@type integer
effects.WINDIEST_WAVE = 8

---The HUD shows the score here, so that is where banked fruit flies to.
effects.SCORE_PLACE = { x = 90, y = 28 }

---A bank is counted out here.
effects.COUNT_PLACE = { x = game.width / 2, y = 236 }

local ABOVE_BASKET = 105
local TEXT_MARGIN = 130 -- A text above the basket keeps this far from the sides, so that all of it shows.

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
    squashed_player = 1,
    flying = {},
    perk_jumps = {},
    feats = {},
    heaps = { { next_creak = 0, flown = 0 }, { next_creak = 0, flown = 0 } },
    fired = {},
    uncounted = 0,
    biggest_bank = 0,
    rent_due = 0,
    is_rent_covered = false,
    order_status = "open",
    seconds_left = 0,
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

---Shows a floating text above `state.basket`.
---@param text string
---@param size number
---@param color Color
---@param aside? number How far to the right of the basket.
function effects.say(text, size, color, aside)
  local x = maths.clamp(state.basket.x + (aside or 0), TEXT_MARGIN, game.width - TEXT_MARGIN)
  effects.figure(text, x, state.basket.y - ABOVE_BASKET, size, color)
end

---Sends a sprite through the air, behind what falls.
---@param sprite string
---@param body table A body for a swarm, with its `life`.
function effects.fly(sprite, body)
  local flying = state.effects.flying
  if not flying[sprite] then flying[sprite] = game.swarm() end
  flying[sprite]:add(body)
end

---Squashes `state.basket` for a moment.
function effects.squash_basket()
  state.effects.squash = tuning.effects.squash_seconds
  state.effects.squashed_player = state.basket.player
end

---Makes a perk's icon jump, unless it is in the air already.
---@param name string
function effects.jump_perk(name)
  local jumps = state.effects.perk_jumps
  jumps[name] = jumps[name] or tuning.hud_timing.jump_seconds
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

local function update_swarms(swarms, dt)
  for sprite, swarm in pairs(swarms) do
    update_particles(swarm, tuning.effects.gravity, dt)
    if #swarm == 0 then swarms[sprite] = nil end
  end
end

local function update_jumps(jumps, dt)
  for name, seconds in pairs(jumps) do
    jumps[name] = seconds > dt and seconds - dt or nil
  end
end

local function update_feats(feats, dt)
  feats[1].seconds_left = timer.count_down(feats[1].seconds_left, dt)
  if feats[1].seconds_left == 0 then table.remove(feats, 1) end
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

  update_swarms(self.thrown, dt)
  update_swarms(self.flying, dt)
  update_jumps(self.perk_jumps, dt)
  if self.feats[1] then update_feats(self.feats, dt) end
  update_figures(self.figures, dt)
end

return effects
