-- Banking turns the fruit in the basket, called its load, into score. A bigger load has a bigger multiplier.
local events = require "events"
local tuning = require "tuning"

local bank = {}

---Returns the multiplier for the current load, and the next tier if the basket is big enough to reach it.
---@return integer times
---@return { load: integer, times: integer }? next_tier
function bank.multiplier()
  local tiers = tuning.bank.multipliers
  local load = #state.basket.load
  local times = 1
  for i = 1, #tiers do
    local tier = tiers[i]
    -- A tier that needs only one fruit also counts for an empty basket.
    if tier.load > load and tier.load > 1 then
      if tier.load <= state.basket.capacity then return times, tier end
      return times, nil
    end
    times = tier.times
  end
  return times, nil
end

---Returns what banking would pay now.
---@return integer points
function bank.worth()
  local load = state.basket.load
  local value = 0
  for i = 1, #load do
    value = value + load[i].value
  end
  return math.floor(value * bank.multiplier())
end

---Adds the load to the score and empties the basket. It does not shut the lid.
function bank.cash_in()
  local basket = state.basket
  local load = #basket.load
  if load == 0 then return end

  local banked = events.emit("bank", {
    points = bank.worth(),
    load = load,
    times = bank.multiplier(),
    full = load >= basket.capacity,
  })
  state.score = state.score + banked.points
  basket.load = {}
  if banked.full then basket.full_banks = basket.full_banks + 1 end
end

return bank
