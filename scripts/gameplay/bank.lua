-- What a load is worth, and turning it into score.
local events = require "events"
local tuning = require "tuning"

local bank = {}

---@return integer times what the load would be multiplied by now
---@return { load: integer, times: integer }? next_tier if the basket can hold it
function bank.multiplier()
  local tiers, load, times = tuning.bank.multipliers, #state.basket.load, 1
  for i = 1, #tiers do
    local tier = tiers[i]
    if tier.load > load and tier.load > 1 then return times, tier.load <= state.basket.capacity and tier or nil end
    times = tier.times
  end
  return times, nil
end

---@return integer points what banking would pay now
function bank.worth()
  local load, value = state.basket.load, 0
  for i = 1, #load do
    value = value + load[i].value
  end
  return math.floor(value * bank.multiplier())
end

function bank.cash_in()
  local basket = state.basket
  local load = #basket.load
  if load == 0 then return end
  local banked = events.emit("bank", {
    points = bank.worth(), load = load, times = bank.multiplier(), full = load >= basket.capacity,
  })
  state.score = state.score + banked.points
  basket.load = {}
  if banked.full then basket.full_banks = basket.full_banks + 1 end
end

return bank
