-- Decides what drops, and where. Each fruit is within the basket's reach of the last,
-- and a burr hangs beyond the end of that run, never in its way.
local maths = require "maths"
local objects = require "objects"
local pace = require "pace"
local timer = require "timer"
local tuning = require "tuning"

local spawner = {}

---@class Spawner
---@field wait number seconds until the next fruit is chosen
---@field path_x number where that fruit will be
---@field last_x number where the last one was
---@field ripe { kind: string, x: number, wait: number }[] about to drop from a shaking branch

---@class (partial) State
---@field spawner Spawner

function spawner.init()
  local x = game.width / 2
  state.spawner = { wait = tuning.spawner.first_gap, path_x = x, last_x = x, ripe = {} }
end

local function ripen(self, kind, x)
  table.insert(self.ripe, { kind = kind, x = x, wait = tuning.fall.warning_seconds })
end

-- Hangs a burr to one side of the way from the last fruit, through this one, to the next.
local function ripen_burr(self, next_x)
  local numbers = tuning.spawner
  local distance = numbers.burr_clearance + math.random() * numbers.burr_spread
  local x = math.max(self.last_x, self.path_x, next_x) + distance
  if math.random() < 0.5 then x = math.min(self.last_x, self.path_x, next_x) - distance end
  if x > numbers.margin / 2 and x < game.width - numbers.margin / 2 then ripen(self, "burr", x) end
end

local function lay_path(self)
  local numbers = tuning.spawner
  self.wait = pace.between(numbers.first_gap, numbers.last_gap)
  local reach = tuning.basket.speed * self.wait * numbers.reach
  local next_x = maths.random_between(
    math.max(self.path_x - reach, numbers.margin),
    math.min(self.path_x + reach, game.width - numbers.margin))

  ripen(self, math.random() < numbers.pear_chance and "pear" or "apple", self.path_x)
  if math.random() < pace.between(numbers.first_burr_chance, numbers.last_burr_chance) then
    ripen_burr(self, next_x)
  end
  self.last_x = self.path_x
  self.path_x = next_x
end

---@param dt number
function spawner.update(dt)
  local self = state.spawner
  for i = #self.ripe, 1, -1 do
    local ripe = self.ripe[i]
    ripe.wait = timer.count_down(ripe.wait, dt)
    if ripe.wait == 0 then
      objects.drop(ripe.kind, ripe.x)
      table.remove(self.ripe, i)
    end
  end

  self.wait = timer.count_down(self.wait, dt)
  if self.wait == 0 then lay_path(self) end
end

return spawner
