-- These functions tell how fast the current wave goes and how long it lasts.
local tuning = require "tuning"

local pace = {}

---This is one entry of `tuning.waves`.
---@class WaveTuning
---@field title string
---@field speed number How fast objects fall, in units a second.
---@field gap number Seconds between two fruit.
---@field burrs number The chance that a pattern drops a burr where it could.
---@field room number How far burrs keep from a basket that follows the fruit.
---@field patterns string[] The names of the patterns to choose from.
---@field seconds? number The wave's length. The default is `tuning.wave.seconds`.
---@field calm_seconds? number Seconds without burrs at the start.
---@field reach? number It replaces `tuning.path.reach` in this wave.

---Returns the tuning of the current wave. Waves beyond the end of the list repeat its last entry.
---@return WaveTuning
function pace.numbers()
  if state.season_mode then return state.season_mode.wave_plan end
  return tuning.waves[state.wave.number] or tuning.waves[#tuning.waves]
end

---Returns the length of the current wave.
---@return number seconds
function pace.seconds()
  return pace.numbers().seconds or tuning.wave.seconds
end

-- Waves beyond the end of the list get faster and faster, but never pass `max_haste` times the speed.
local function speed_multiplier()
  local extra_waves = state.wave.number - #tuning.waves
  if extra_waves <= 0 or state.season_mode then return 1 end

  local endless = tuning.endless
  local fraction_left = (1 - endless.approach) ^ extra_waves
  return endless.max_haste - (endless.max_haste - 1) * fraction_left
end

---Returns how fast objects fall, in units a second.
---@return number speed
function pace.fall_speed()
  return pace.numbers().speed * speed_multiplier()
end

---Returns the time between two fruit on the path.
---@return number seconds
function pace.gap()
  return pace.numbers().gap / speed_multiplier()
end

---Returns how fast the wave's clock runs, where 1 is normal. Falling objects follow that clock.
---@return number rate
function pace.rate()
  if state.wave.slowed > 0 then return tuning.kinds.clock.rate or 1 end
  return 1
end

return pace
