-- These are small helpers for numbers, random choices and collisions.
local maths = {}

---Multiples of this angle, in radians, spread evenly round a circle. They look random without using math.random.
---@type number
maths.GOLDEN_ANGLE = 2.4

---Returns `value`, limited to the range from `low` to `high`.
---@param value number
---@param low number
---@param high number
---@return number
function maths.clamp(value, low, high)
  if value < low then return low end
  if value > high then return high end
  return value
end

---Blends two numbers. It returns `from` when `t` is 0, and `to` when `t` is 1.
---@param from number
---@param to number
---@param t number
---@return number
function maths.lerp(from, to, t)
  return from + (to - from) * t
end

---Returns a random number from `low` to `high`, which need not be whole.
---@param low number
---@param high number
---@return number
function maths.random_between(low, high)
  return maths.lerp(low, high, math.random())
end

---Returns true with the given probability, from 0 to 1.
---@param probability number
---@return boolean
function maths.chance(probability)
  return math.random() < probability
end

---Returns -1 for left or 1 for right, at random.
---@param left_chance? number The probability of -1. The default is 0.5.
---@return integer side
function maths.random_side(left_chance)
  if maths.chance(left_chance or 0.5) then return -1 end
  return 1
end

---Returns one of the names at random. One with twice the weight comes twice as often.
---@param names string[]
---@param weight_of fun(name: string): number
---@return string? name It is nil if there are no names.
function maths.weighted_choice(names, weight_of)
  local total = 0
  for _, name in ipairs(names) do
    total = total + weight_of(name)
  end
  local left = math.random() * total
  for _, name in ipairs(names) do
    left = left - weight_of(name)
    if left < 0 then return name end
  end
  return names[#names]
end

---Anything that moves keeps its position from the previous step too.
---@class Moving
---@field x number
---@field y number
---@field prev_x number
---@field prev_y number

---Returns how far apart two centres were when `body` fell past `opening`, or nil if it did not in this step.
---It measures at the exact moment of passing, so even a very fast body cannot skip over the opening.
---@param body Moving
---@param opening Moving
---@return number? distance
function maths.passing_distance(body, opening)
  local height_before = opening.prev_y - body.prev_y
  local height_now = opening.y - body.y
  if height_before <= 0 or height_now > 0 then return nil end

  -- The two were level at this fraction of the step.
  local moment = height_before / (height_before - height_now)
  local offset_before = body.prev_x - opening.prev_x
  local offset_now = body.x - opening.x
  return math.abs(maths.lerp(offset_before, offset_now, moment))
end

return maths
