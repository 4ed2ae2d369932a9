-- Waves are made of patterns. Each is a function that plans a few fruit of the path, and the objects around them.
-- To add one, write it here, and put its name in a wave's `patterns` in tuning.lua.
-- In this file, a `side` is -1 for left or 1 for right.
local maths = require "maths"
local pace = require "pace"
local path = require "path"
local tuning = require "tuning"

---@type table<string, fun()>
local patterns = {}

local BURR_LAG = 1.2 -- A burr behind the basket waits this many grace periods, so the basket has surely left.
local GUST_FRUIT_PER_LEAF = 3
local SHOWER_FRUIT_PER_PEAR = 3
local SHOWER_SWING = 0.7 -- A shower swings from side to side by this many radians for each fruit.

-- Picks a side at random. The further the path is from the middle, the more likely it is to turn back.
local function choose_side()
  local right_of_middle = path.x() / game.width - 0.5
  local left_chance = 0.5 + 2 * right_of_middle
  return maths.random_side(left_chance)
end

-- Adds the next fruit to one side of the last. A `stride` of 1 is as far as the path may move.
local function add_fruit(side, stride, slant)
  path.fruit(path.x() + side * stride * path.stride(), slant)
end

-- May add a burr to one side of `x`, about as near as is fair.
local function maybe_add_burr(x, side, delay, slant)
  local wave = pace.numbers()
  if state.path.time < (wave.calm_seconds or 0) then return end
  if not maths.chance(wave.burrs) then return end

  local distance = path.clearance() + maths.random_between(1, wave.room / 2)
  path.beside("burr", x + side * distance, delay, slant)
end

-- May add a burr behind a basket that is moving towards `side`.
local function maybe_add_burr_behind(side, slant)
  maybe_add_burr(path.x(), -side, BURR_LAG * tuning.path.grace_seconds, slant)
end

---The fruit drifts gently to one side, and burrs fall all over the field.
function patterns.stream()
  local settings = tuning.patterns.stream
  local side = choose_side()
  for _ = 1, settings.fruit do
    add_fruit(side, settings.stride)
    maybe_add_burr(maths.random_between(0, game.width), side)
  end
end

---The fruit goes back and forth, and burrs punish a basket that overshoots.
function patterns.zigzag()
  local settings = tuning.patterns.zigzag
  local side = choose_side()
  for _ = 1, settings.fruit do
    add_fruit(side, settings.stride)
    maybe_add_burr(path.x(), side)
    side = -side
  end
end

---The fruit runs across the field, and burrs punish a basket that lags behind.
function patterns.stairs()
  local settings = tuning.patterns.stairs
  local side = choose_side()
  for _ = 1, settings.fruit do
    add_fruit(side, settings.stride)
    maybe_add_burr_behind(side)
  end
end

---The path goes one way, and more valuable fruit goes the other. Following that fruit costs the streak.
function patterns.fork()
  local settings = tuning.patterns.fork
  local side = choose_side()
  local start_x = path.x()
  for i = 1, settings.fruit do
    add_fruit(side, settings.stride)
    local mirrored_x = 2 * start_x - path.x()
    local prize_x = mirrored_x - side * path.clearance()
    if i <= settings.fruit / 2 then
      path.beside("pear", prize_x)
    else
      path.beside("golden", prize_x)
      maybe_add_burr_behind(side)
    end
  end
end

---A row of burrs fills the field, except for one opening. A fruit before and after it shows where that is.
function patterns.wall()
  add_fruit(choose_side(), 1)
  local opening_x = path.x()
  local delay = pace.gap() / 2
  for distance = path.clearance() + 1, game.width, tuning.patterns.wall.spacing do
    path.beside("burr", opening_x - distance, delay)
    path.beside("burr", opening_x + distance, delay)
  end
  path.fruit(opening_x)
end

---The wind blows everything sideways, and brings leaves.
function patterns.gust()
  local settings = tuning.patterns.gust
  local side = choose_side()
  local slant = side * settings.slant
  for i = 1, settings.fruit do
    add_fruit(side, settings.stride, slant)
    maybe_add_burr_behind(side, slant)
    if i % GUST_FRUIT_PER_LEAF == 1 then path.anywhere("leaf", path.x() + side * path.stride()) end
  end
end

---More fruit falls than anyone can catch. There are no burrs, and a miss does not end the streak.
function patterns.shower()
  local settings = tuning.patterns.shower
  -- Near a side, the shower moves inwards, so that it has room to swing.
  local edge = tuning.path.margin + settings.spread
  local centre_x = maths.clamp(path.x(), edge, game.width - edge)
  path.wait(pace.gap())
  for i = 1, settings.fruit do
    local kind = i % SHOWER_FRUIT_PER_PEAR == 0 and "pear" or "apple"
    path.wait(settings.seconds / settings.fruit)
    path.anywhere(kind, centre_x + settings.spread * math.sin(i * SHOWER_SWING))
  end
  path.wait(settings.calm_seconds)
  path.fruit(path.x())
end

return patterns
