-- The path is a line of fruit that the basket can always follow, with pauses for banking, called rests.
-- Patterns plan it a little ahead of time. A hazard that would block it is left out, so every pattern is fair.
-- All times here are seconds on the wave's clock.
local events = require "events"
local kinds = require "kinds"
local maths = require "maths"
local pace = require "pace"
local tuning = require "tuning"

local path = {}

---@class PathPoint
---@field at number The time at which the fruit appears on its branch.
---@field x number Where it will reach the height of the rim.

---A drop is an object that has been planned and has not appeared yet.
---@class Drop: PathPoint
---@field kind string
---@field slant? number How far it goes sideways for each unit that it falls.
---@field on_path? boolean If true, it is one of the path's own fruit.
---@field keeps_off? boolean If true, it is left out if it would land near the path.
---@field skip? boolean A listener to `path_plan` sets this to leave it out. The path's own fruit cannot be skipped.

---@class Path
---@field points PathPoint[]
---@field drops Drop[] The earliest comes first.
---@field time number The path has been planned up to this time.
---@field until_rest integer How many more fruit come before the next rest.

---@class (partial) State
---@field path Path

---Starts a new path in the middle of the field, so that it does not depend on the previous wave.
---The first fruit comes late enough for the basket to get there from anywhere.
function path.init()
  state.path = {
    points = { { at = 0, x = game.width / 2 } },
    drops = {},
    time = tuning.wave.lead_seconds - pace.gap(),
    until_rest = tuning.path.fruit_per_rest,
  }
end

---Returns where the path ends so far.
---@return number x
function path.x()
  local points = state.path.points
  return points[#points].x
end

---Returns the furthest that the next fruit may be from the last one.
---@return number distance
function path.stride()
  -- A slower basket gets a shorter stride. A faster one does not get a longer one, or speed would be no advantage.
  local speed = math.min(state.basket.speed, tuning.basket.speed)
  return speed * pace.gap() * (pace.numbers().reach or tuning.path.reach)
end

---Returns how far from the path a hazard must land. That is half the basket's width, plus some room.
---@return number distance
function path.clearance()
  -- The room is measured in basket widths, so a wider basket gets more of it.
  local room = pace.numbers().room / tuning.basket.width
  return state.basket.width * (0.5 + room)
end

local function keep_in_field(x)
  local margin = tuning.path.margin
  return maths.clamp(x, margin, game.width - margin)
end

-- Adds a drop to the plan, in order of time.
local function schedule(drop)
  events.emit("path_plan", drop)
  if drop.skip and not drop.on_path then return end

  local is_unknown = game.expect { what = "kind of object", name = drop.kind, among = kinds }
  if is_unknown then return end

  local drops = state.path.drops
  local index = #drops + 1
  while index > 1 and drops[index - 1].at > drop.at do
    index = index - 1
  end
  table.insert(drops, index, drop)
end

---Leaves a pause before the next fruit.
---@param seconds number
function path.wait(seconds)
  state.path.time = state.path.time + seconds
end

---Adds the next fruit to the path, as near to `x` as the basket can reach.
---@param x number
---@param slant? number How far it goes sideways for each unit that it falls.
function path.fruit(x, slant)
  local self = state.path
  x = keep_in_field(x)
  x = maths.clamp(x, path.x() - path.stride(), path.x() + path.stride())

  if self.until_rest <= 0 then
    self.until_rest = tuning.path.fruit_per_rest
    path.wait(tuning.bank.shut_seconds)
  end
  path.wait(pace.gap())

  local point = { at = self.time, x = x }
  table.insert(self.points, point)
  local kind = maths.chance(tuning.path.pear_chance) and "pear" or "apple"
  schedule { kind = kind, at = self.time, x = x, slant = slant, on_path = true }

  self.until_rest = self.until_rest - 1
  if self.until_rest <= 0 then events.emit("rest", point) end
end

---Plans an object away from the path. It is left out if a basket that follows the path could be there.
---@param kind string
---@param x number
---@param delay? number Seconds after the end of the path.
---@param slant? number How far it goes sideways for each unit that it falls.
function path.beside(kind, x, delay, slant)
  local time = state.path.time + (delay or 0)
  schedule { kind = kind, at = time, x = x, slant = slant, keeps_off = true }
end

---Plans a harmless object, which may land on the path or away from it.
---@param kind string
---@param x number
---@param delay? number Seconds after the end of the path.
function path.anywhere(kind, x, delay)
  local time = state.path.time + (delay or 0)
  schedule { kind = kind, at = time, x = keep_in_field(x) }
end

---Tells whether a basket that goes from fruit to fruit, at any speed, could be near a drop when it lands.
---Ask about drops in order of time, because this forgets the part of the path that is over.
---@param drop Drop
---@return boolean
function path.is_in_the_way(drop)
  local points = state.path.points
  local earliest = drop.at - tuning.path.grace_seconds
  local latest = drop.at + tuning.path.grace_seconds
  while points[2] and points[2].at <= earliest do
    table.remove(points, 1)
  end

  -- The basket could be anywhere between the fruit that come just before and just after the drop.
  local left = math.huge
  local right = -math.huge
  for _, point in ipairs(points) do
    left = math.min(left, point.x)
    right = math.max(right, point.x)
    if point.at >= latest then break end
  end
  return drop.x > left - path.clearance() and drop.x < right + path.clearance()
end

return path
