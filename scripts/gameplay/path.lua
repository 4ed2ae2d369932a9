-- The path is what makes the game fair: a line of fruit that the basket can always follow, with rests
-- for banking. Patterns lay it a little ahead of time, and whatever they put beside it is left out if
-- it would be in the way. So no pattern can be unfair. Times are by the wave's clock.
local events = require "events"
local kinds = require "kinds"
local maths = require "maths"
local pace = require "pace"
local tuning = require "tuning"

local path = {}

---@class PathPoint
---@field at number when its fruit starts to ripen
---@field x number where it meets the rim

---@class Drop: PathPoint
---@field kind string
---@field slant? number
---@field on_path? boolean
---@field keeps_off? boolean

---@class Path
---@field points PathPoint[]
---@field drops Drop[] earliest first
---@field time number how far it has been laid
---@field until_rest integer fruit

---@class (partial) State
---@field path Path

---Begins a new path in the middle, so that it does not depend on the last wave.
---The first fruit takes long enough to get there from anywhere.
function path.init()
  state.path = {
    points = { { at = 0, x = game.width / 2 } }, drops = {},
    time = tuning.wave.lead_seconds - pace.gap(), until_rest = tuning.path.fruit_per_rest,
  }
end

---@return number x where the path ends so far
function path.x()
  return state.path.points[#state.path.points].x
end

---A perk that speeds the basket up leaves the path as it was: the spare speed is the player's.
---@return number distance the most that the path may move from one fruit to the next
function path.stride()
  return math.min(state.basket.speed, tuning.basket.speed) * pace.gap() * tuning.path.reach
end

---@return number distance how far from the path a hazard must land
function path.clearance()
  return state.basket.width * (0.5 + pace.numbers().room / tuning.basket.width) -- a wider basket gets more room
end

local function schedule(drop)
  if game.expect { what = "kind of object", name = drop.kind, among = kinds } then return end
  local drops = state.path.drops
  local place = #drops + 1
  while place > 1 and drops[place - 1].at > drop.at do
    place = place - 1
  end
  table.insert(drops, place, drop)
end

---Leaves a gap before the next fruit.
---@param seconds number
function path.wait(seconds)
  state.path.time = state.path.time + seconds
end

---Lays the next fruit, as near to `x` as the basket can reach.
---@param x number
---@param slant? number
function path.fruit(x, slant)
  local self, numbers = state.path, tuning.path
  x = maths.clamp(x, numbers.margin, game.width - numbers.margin)
  x = maths.clamp(x, path.x() - path.stride(), path.x() + path.stride())
  if self.until_rest <= 0 then
    self.until_rest = numbers.fruit_per_rest
    path.wait(tuning.bank.shut_seconds)
  end
  path.wait(pace.gap())

  local point, kind = { at = self.time, x = x }, maths.chance(numbers.pear_chance) and "pear" or "apple"
  table.insert(self.points, point)
  schedule { kind = kind, at = self.time, x = x, slant = slant, on_path = true }
  self.until_rest = self.until_rest - 1
  if self.until_rest <= 0 then events.emit("rest", point) end
end

---Drops something off the path, or not at all if the basket may be there.
---@param kind string
---@param x number
---@param delay? number seconds after the path's end
---@param slant? number
function path.beside(kind, x, delay, slant)
  schedule { kind = kind, at = state.path.time + (delay or 0), x = x, slant = slant, keeps_off = true }
end

---Drops something harmless, on the path or off it.
---@param kind string
---@param x number
---@param delay? number
function path.anywhere(kind, x, delay)
  local margin = tuning.path.margin
  schedule { kind = kind, at = state.path.time + (delay or 0), x = maths.clamp(x, margin, game.width - margin) }
end

---Tells whether a basket that goes from fruit to fruit, at any speed, could be near a drop when it lands.
---@param drop Drop
---@return boolean
function path.is_in_the_way(drop)
  local points, grace = state.path.points, tuning.path.grace_seconds
  while points[2] and points[2].at <= drop.at - grace do
    table.remove(points, 1) -- drops are asked about in order, so it will not matter again
  end
  local left, right = math.huge, -math.huge
  for _, point in ipairs(points) do
    left, right = math.min(left, point.x), math.max(right, point.x)
    if point.at >= drop.at + grace then break end
  end
  return drop.x > left - path.clearance() and drop.x < right + path.clearance()
end

return path
