-- Things that fall, and what happens when they reach the basket or the ground.
local basket = require "basket"
local effects = require "effects"
local maths = require "maths"
local pace = require "pace"
local tuning = require "tuning"

local objects = {}

---An object is also an item that the host can draw, so `state.objects` goes into the snapshot as it is.
---@class Object: Moving, Item
---@field kind string a key of `tuning.kinds`
---@field spin number radians a second

---@class (partial) State
---@field objects Object[]

-- Semitones of the pentatonic scale that a streak climbs.
local SCALE = { 0, 2, 4, 7, 9, 12, 14, 16, 19 }

function objects.init()
  state.objects = {}
end

---@param kind string
---@param x number
function objects.drop(kind, x)
  local y = tuning.fall.start_y
  table.insert(state.objects, {
    kind = kind, sprite = kind, spin = maths.random_between(-2, 2),
    x = x, y = y, angle = 0,
    prev_x = x, prev_y = y, prev_angle = 0, -- the same as the current ones, so it does not slide in
  })
end

local function catch(object, kind)
  local streak = tuning.streak
  local value = kind.value + math.min(math.floor(state.streak / streak.length) * streak.bonus, streak.max_bonus)
  game.play("catch", { pitch = 2 ^ (SCALE[state.streak % #SCALE + 1] / 12) })
  effects.figure(tostring(value), object.x, object.y - 50, 26, "#fff1d6")
  effects.burst(object.x, object.y, 4, "#a8c45a")
  basket.carry(object.kind, value)
  state.streak = state.streak + 1
end

local function hurt(object)
  game.play("hit")
  effects.burst(object.x, object.y, 18, "#ee4640")
  state.lives = state.lives - 1
  state.basket.load = {}
  state.basket.safe = tuning.basket.safe_seconds
end

local function miss(object)
  game.play("miss")
  effects.burst(object.x, tuning.fall.ground_y, 6, "#e3a55c")
  state.streak = 0
end

local function turn_away(object)
  game.play("bounce")
  effects.burst(object.x, object.y, 8, "#fff1d6")
end

-- Returns whether the basket has dealt with the object.
local function meet_basket(object, kind)
  if state.basket.shut > 0 then
    turn_away(object)
  elseif kind.hazard and state.basket.safe == 0 then
    hurt(object)
  elseif not kind.hazard and not basket.is_full() then
    catch(object, kind)
  else
    return false
  end
  return true
end

-- Returns whether the object is still in the air.
local function fall(object, kind, dt)
  object.prev_y = object.y
  object.prev_angle = object.angle
  object.y = object.y + pace.fall_speed() * dt
  object.angle = object.angle + object.spin * dt

  -- The benefit of the doubt goes to the player: fruit need only graze the rim.
  local reach = tuning.basket.width / 2 + (kind.hazard and 0 or kind.radius)
  if maths.fell_through(object, state.basket, reach) and meet_basket(object, kind) then return false end
  if object.y + kind.radius < tuning.fall.ground_y then return true end
  if not kind.hazard then miss(object) end
  return false
end

local function clear_hazards()
  for i = #state.objects, 1, -1 do
    local object = state.objects[i]
    if tuning.kinds[object.kind].hazard then
      effects.burst(object.x, object.y, 6, "#5b2f8f")
      table.remove(state.objects, i)
    end
  end
end

---@param dt number
function objects.update(dt)
  local lives = state.lives
  for i = #state.objects, 1, -1 do
    local object = state.objects[i]
    local kind = tuning.kinds[object.kind] -- nil if an edit has just removed it
    if not (kind and fall(object, kind, dt)) then table.remove(state.objects, i) end
  end
  if state.lives < lives then clear_hazards() end
end

return objects
