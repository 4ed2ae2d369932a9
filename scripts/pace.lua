-- How the game speeds up as the run goes on.
local maths = require "maths"
local tuning = require "tuning"

local pace = {}

---Returns `first` at the start of the run and `last` at its end.
---@param first number
---@param last number
---@return number
function pace.between(first, last)
  return maths.lerp(first, last, maths.clamp(1 - state.time_left / tuning.run_seconds, 0, 1))
end

---@return number
function pace.fall_speed()
  return pace.between(tuning.fall.first_speed, tuning.fall.last_speed)
end

return pace
