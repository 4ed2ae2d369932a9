-- The sky, the land and the branches.
local pace = require "pace"
local tuning = require "tuning"

local orchard = {}

local MIDDLE = game.width / 2

local SKY = {
  { shape = "rect", x = MIDDLE, y = 170, w = game.width, h = 342, color = "#3b2560", bottom_color = "#b04a73" },
  { shape = "rect", x = MIDDLE, y = 460, w = game.width, h = 240, color = "#b04a73", bottom_color = "#ffc27a" },
}

local LAND = {
  { sprite = "cloud", x = 250, y = 270, color = "#ffb3a030" },
  { sprite = "cloud", x = 1040, y = 215, color = "#ffb3a024", stretch_x = -1.2 },
  { sprite = "cloud", x = 690, y = 370, color = "#ffd0a038", scale = 0.7 },
  { sprite = "hills", x = MIDDLE, y = 550 },
  { sprite = "ground", x = MIDDLE, y = tuning.fall.ground_y + 4 },
}

local CANOPY = { sprite = "canopy", x = MIDDLE, y = 108 }

---@return Snapshot
function orchard.backdrop()
  return { SKY, { sprite = "sun", x = 930, y = pace.between(400, 520) }, LAND }
end

---@return Snapshot
function orchard.canopy()
  local sprigs = {}
  for i, ripe in ipairs(state.spawner.ripe) do
    local grown = 1 - ripe.wait / tuning.fall.warning_seconds
    local y = tuning.fall.start_y
    sprigs[i] = {
      { sprite = "sprig", x = ripe.x, y = y - 34, angle = 0.25 * math.sin(ripe.wait * 45) },
      { sprite = ripe.kind, x = ripe.x, y = y, scale = grown },
    }
  end
  return { CANOPY, sprigs }
end

return orchard
