local maths = {}

---@param value number
---@param low number
---@param high number
---@return number
function maths.clamp(value, low, high)
  if value < low then return low end
  if value > high then return high end
  return value
end

---Returns `from` when `t` is 0, and `to` when it is 1.
---@param from number
---@param to number
---@param t number
---@return number
function maths.lerp(from, to, t)
  return from + (to - from) * t
end

---@param low number
---@param high number
---@return number
function maths.random_between(low, high)
  return maths.lerp(low, high, math.random())
end

---@param probability number
---@return boolean
function maths.chance(probability)
  return math.random() < probability
end

---@class Moving
---@field x number
---@field y number
---@field prev_x number
---@field prev_y number

---Finds the moment of the last step at which a falling body passed the height of an opening,
---and compares where both were at that moment, so no speed lets one slip through the other.
---@param body Moving
---@param opening Moving
---@return number? distance between their centres, or nil if it did not pass
function maths.passing_distance(body, opening)
  local was_above = opening.prev_y - body.prev_y
  local is_above = opening.y - body.y
  if was_above <= 0 or is_above > 0 then return nil end

  local moment = was_above / (was_above - is_above)
  return math.abs(maths.lerp(body.prev_x - opening.prev_x, body.x - opening.x, moment))
end

return maths
