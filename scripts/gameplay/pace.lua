-- How fast things go in the present wave.
local tuning = require "tuning"

local pace = {}

---@class WaveTuning
---@field title string
---@field speed number
---@field gap number
---@field burrs number
---@field room number
---@field patterns string[]
---@field seconds? number if it is not as long as the others
---@field calm_seconds? number how long it has no burrs

---@return WaveTuning numbers those of the last wave, for any that comes after it
function pace.numbers()
  return tuning.waves[state.wave.number] or tuning.waves[#tuning.waves]
end

---@return number seconds the wave's length
function pace.seconds()
  return pace.numbers().seconds or tuning.wave.seconds
end

-- Past the last wave the game keeps speeding up, towards a limit.
local function haste()
  local extra = state.wave.number - #tuning.waves
  if extra <= 0 then return 1 end
  local endless = tuning.endless
  return endless.max_haste - (endless.max_haste - 1) * (1 - endless.approach) ^ extra
end

---@return number
function pace.fall_speed()
  return pace.numbers().speed * haste()
end

---@return number seconds between two fruit on the path
function pace.gap()
  return pace.numbers().gap / haste()
end

---@return number rate how fast the wave's clock runs, and with it all that falls
function pace.rate()
  return state.wave.slowed > 0 and tuning.kinds.clock.rate or 1
end

return pace
