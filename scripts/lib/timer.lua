-- These are helpers for timers. A timer is a plain number in `state`: the seconds that are left.
local timer = {}

-- A computer cannot store 1/60 exactly, so 120 steps leave a tiny part of a two-second timer.
-- Anything below this counts as zero. Otherwise the timer would end one step late.
local ROUNDING_ERROR = 1e-9

---Returns what is left of a timer after `dt`. The result is exactly 0 once the timer has run out.
---@param seconds number
---@param dt number
---@return number seconds
function timer.count_down(seconds, dt)
  local left = seconds - dt
  if left < ROUNDING_ERROR then return 0 end
  return left
end

---Returns the fraction of a timer that is left.
---@param seconds number
---@param whole number The timer's full length. It may be 0, and then so is the result.
---@return number fraction
function timer.share(seconds, whole)
  if whole > 0 then return seconds / whole end
  return 0
end

return timer
