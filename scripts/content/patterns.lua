-- The figures that waves are made of, by name. Each lays a stretch of the path.
-- Add one, and name it in a wave's `patterns` in the tuning.
local maths = require "maths"
local pace = require "pace"
local path = require "path"
local tuning = require "tuning"

---@type table<string, fun()>
local patterns = {}

-- Left is -1 and right is 1. The nearer a side, the less likely it is.
local function roomy_side()
  return maths.chance((path.x() / game.width - 0.5) * 2 + 0.5) and -1 or 1
end

-- Hangs a burr to one side of x, about as near as is fair.
local function maybe_burr(x, side, delay, slant)
  local numbers = pace.numbers()
  if state.path.time < (numbers.calm_seconds or 0) or not maths.chance(numbers.burrs) then return end
  path.beside("burr", x + side * (path.clearance() + maths.random_between(1, numbers.room / 2)), delay, slant)
end

local function maybe_burr_at_heels(side, slant)
  maybe_burr(path.x(), -side, 1.2 * tuning.path.grace_seconds, slant)
end

local function step(side, numbers, slant)
  path.fruit(path.x() + side * numbers.stride * path.stride(), slant)
end

---A gentle drift, with strays all over the field.
function patterns.stream()
  local side, numbers = roomy_side(), tuning.patterns.stream
  for _ = 1, numbers.fruit do
    step(side, numbers)
    maybe_burr(maths.random_between(0, game.width), side)
  end
end

---Back and forth, with a burr for whoever overshoots.
function patterns.zigzag()
  local side, numbers = roomy_side(), tuning.patterns.zigzag
  for _ = 1, numbers.fruit do
    step(side, numbers)
    maybe_burr(path.x(), side)
    side = -side
  end
end

---A run across the field, with burrs at its heels.
function patterns.stairs()
  local side, numbers = roomy_side(), tuning.patterns.stairs
  for _ = 1, numbers.fruit do
    step(side, numbers)
    maybe_burr_at_heels(side)
  end
end

---The path goes one way, and richer fruit the other. Taking it costs the streak.
function patterns.fork()
  local side, numbers, root = roomy_side(), tuning.patterns.fork, path.x()
  for i = 1, numbers.fruit do
    step(side, numbers)
    path.beside(i > numbers.fruit / 2 and "golden" or "pear", 2 * root - path.x() - side * path.clearance())
    if i > numbers.fruit / 2 then maybe_burr_at_heels(side) end
  end
end

---Burrs from side to side, with fruit to mark the gap.
function patterns.wall()
  path.fruit(path.x() + roomy_side() * path.stride())
  local gap = path.x()
  for distance = path.clearance() + 1, game.width, tuning.patterns.wall.spacing do
    path.beside("burr", gap - distance, pace.gap() / 2)
    path.beside("burr", gap + distance, pace.gap() / 2)
  end
  path.fruit(gap)
end

---The wind blows it all sideways, and brings leaves.
function patterns.gust()
  local side, numbers = roomy_side(), tuning.patterns.gust
  for i = 1, numbers.fruit do
    step(side, numbers, side * numbers.slant)
    maybe_burr_at_heels(side, side * numbers.slant)
    if i % 3 == 1 then path.anywhere("leaf", path.x() + side * path.stride()) end
  end
end

---More than anyone can catch, with no burrs and no harm in missing.
function patterns.shower()
  local numbers = tuning.patterns.shower
  path.wait(pace.gap())
  for i = 1, numbers.fruit do
    path.wait(numbers.seconds / numbers.fruit)
    path.anywhere(i % 3 == 0 and "pear" or "apple", path.x() + numbers.spread * math.sin(i * 0.7))
  end
  path.wait(numbers.calm_seconds)
  path.fruit(path.x())
end

return patterns
