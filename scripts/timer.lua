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

return timer
