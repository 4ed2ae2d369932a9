-- This file draws the player's perks along the bottom left. An icon jumps when its perk fires, and dims while it sleeps.

local perk_row = {}

local FIRST_X = 30
local Y = 698
local SPACING = 42
local MAX_WIDTH = 270 -- More icons than fit in this overlap.

---Returns the centre of a perk's icon.
---@param index integer Its place in `state.perks`.
---@return number x
---@return number y
function perk_row.place(index)
  local spacing = math.min(SPACING, MAX_WIDTH / math.max(#state.perks - 1, 1))
  return FIRST_X + spacing * (index - 1), Y
end

return perk_row
