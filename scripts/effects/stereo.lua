-- This module is a single function, which places a sound between the speakers.

local WIDEST_PAN = 0.6 -- A sound that is all in one ear is tiring on headphones.

---Returns the `pan` for a sound that comes from an x in the field.
---@param x number
---@return number pan
local function stereo(x)
  return WIDEST_PAN * (2 * x / game.width - 1)
end

return stereo
