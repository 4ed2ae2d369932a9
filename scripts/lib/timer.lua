-- A timer is a plain number in `state`: the seconds that are left.
local timer = {}

-- 1/60 has no exact binary form, so 120 steps leave a crumb of a 2 s timer.
-- Without this allowance it would fire one step late.
local CRUMB = 1e-9

---Returns what is left after `dt`, which is exactly 0 once the timer has run out.
---@param seconds number
---@param dt number
---@return number
function timer.count_down(seconds, dt)
  local left = seconds - dt
  if left < CRUMB then return 0 end
  return left
end

---@param seconds number
---@param whole number may be 0, which is how the tuning turns something off
---@return number share
function timer.share(seconds, whole)
  return whole > 0 and seconds / whole or 0
end

return timer
