-- The score is the money. The purse is what is left of it after the rent and the market.
local events = require "events"
local tuning = require "tuning"

local rent = {}

---@class Payment
---@field wave integer
---@field points integer What was due.
---@field is_paid boolean

---Rounds a sum of money to two digits, such as 1,200 or 43,000, which are easier to compare.
---@param points number
---@return integer points
function rent.round(points)
  local unit = 1
  while points >= 100 * unit and points < math.huge do
    unit = unit * 10
  end
  return math.floor(points / unit + 0.5) * unit
end

local function listed(wave_number)
  local waves = tuning.season_mode.waves
  return (waves[wave_number] or waves[#waves]).rent
end

---Returns what the player has to spend.
---@return integer points
function rent.purse()
  return math.floor(state.score - state.season_mode.spent)
end

---Takes money out of the purse. The score stays as it is.
---@param points integer
function rent.spend(points)
  state.season_mode.spent = state.season_mode.spent + points
end

---Returns the rent of a wave.
---@param wave_number? integer The default is the current wave.
---@return integer points
function rent.due(wave_number)
  local number = wave_number or state.wave.number
  local points = listed(number)
  if state.other_basket then points = points * tuning.season_mode.pair_rent end
  return rent.round(events.emit("rent_set", { points = points, wave = number }).points)
end

---Returns how much is still missing from this wave's rent.
---@return integer points
function rent.shortfall()
  return math.max(rent.due() - rent.purse(), 0)
end

---Returns what a number of the market's coins come to, in the market after the current wave.
---@param coins number
---@return integer points
function rent.price_of(coins)
  local points = coins * tuning.season_mode.market.coin * listed(state.wave.number + 1)
  return rent.round(events.emit("market_price", { points = points }).points)
end

---Takes the rent. Falling short costs a life and the purse, but leaves a little to shop with.
---@return boolean is_paid
function rent.collect()
  local payment = { wave = state.wave.number, points = rent.due(), is_paid = rent.shortfall() == 0 }
  if payment.is_paid then
    rent.spend(payment.points)
  else
    state.lives = state.lives - 1
    rent.spend(rent.purse() - rent.price_of(tuning.season_mode.market.short_coins))
  end
  state.season_mode.last_payment = events.emit("rent_pay", payment)
  return payment.is_paid
end

return rent
