-- Banking turns the fruit in the basket, called its load, into score. A bigger load has a bigger multiplier.
local events = require "events"
local tuning = require "tuning"

local bank = {}

---@class Fruit
---@field kind string
---@field value number
---@field [string] any A boss or a mod may mark it.

---A load pays `value` × `times` × `factor`.
---Perks add to the first two and multiply the third, so their order does not matter.
---@class Appraisal
---@field load Fruit[]
---@field heap integer How many of those stand above the basket's capacity.
---@field value number
---@field times number
---@field factor number
---@field is_final boolean It is true when the load is being banked, and false when it is only being priced.

local function multiplier_for(size)
  local tiers = tuning.bank.multipliers
  -- A deeper basket is safer, but it pays no less.
  local heap_starts = math.min(state.basket.capacity, tuning.basket.capacity)
  local from_heap = math.max(size - heap_starts, 0) * tuning.heap.times_per_fruit
  local times = 1
  for i = 1, #tiers do
    local tier = tiers[i]
    -- A tier that needs only one fruit also counts for an empty basket.
    if tier.load > size and tier.load > 1 then return times + from_heap, tier end
    times = tier.times
  end
  return times + from_heap, nil
end

---Returns the multiplier for the current load before any perk, and the next tier if there is one.
---@return number times
---@return { load: integer, times: number }? next_tier
function bank.multiplier()
  return multiplier_for(#state.basket.load)
end

local function appraise(load, is_final)
  local value = 0
  for i = 1, #load do
    value = value + load[i].value
  end
  return events.emit("appraise", {
    load = load,
    heap = math.max(#load - state.basket.capacity, 0),
    value = value,
    times = multiplier_for(#load),
    factor = 1,
    is_final = is_final,
  })
end

local function points_of(appraisal)
  return math.floor(appraisal.value * appraisal.times * appraisal.factor)
end

---Returns what banking would pay now, and the whole multiplier in that, with all perks.
---@param load? Fruit[] The default is the basket's load.
---@return integer points
---@return number times
function bank.quote(load)
  local appraisal = appraise(load or state.basket.load, false)
  return points_of(appraisal), appraisal.times * appraisal.factor
end

---Returns what banking would pay now.
---@return integer points
function bank.worth()
  return (bank.quote())
end

---Adds the load to the score and empties the basket, at once. It does not shut the lid.
function bank.cash_in()
  local basket = state.basket
  local size = #basket.load
  if size == 0 then return end

  local appraisal = appraise(basket.load, true)
  local banked = events.emit("bank", {
    points = points_of(appraisal),
    load = size,
    times = appraisal.times * appraisal.factor,
    full = size >= basket.capacity,
  })
  state.score = state.score + banked.points
  basket.load = {}
  basket.heap.poured = nil
  -- Full banks earn hearts. In the season, lives are bought instead.
  if banked.full and not state.season_mode then basket.full_banks = basket.full_banks + 1 end
end

return bank
