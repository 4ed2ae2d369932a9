-- This file draws the sky, the land, the treetops, and the objects that are about to drop from them.
local effects = require "effects"
local kinds = require "kinds"
local look = require "look"
local memo = require "view.memo"
local palette = require "palette"
local timer = require "timer"
local tuning = require "tuning"

local orchard = {}

local MIDDLE = game.width / 2
local SKY_WIDTH = game.width + 60 -- The sky is wider than the field, so that a screen shake shows no edge.
local TRUNK_X = 96
local CANOPY_Y = 96

-- Speeds are in radians a second.
local CANOPY_SWAY_SPEED = 1.3
local CANOPY_SWAY_DISTANCE = 3 -- Each wave adds one unit to this.
local BRANCH_SHAKE_SPEED = 45
local BRANCH_SHAKE_ANGLE = 0.25
local BRANCH_HEIGHT = 34 -- A branch is this far above the object that hangs from it.

-- The parts that stand still are built once for each wave.
local scenery = memo(function(wave_number)
  local sky = palette.skies[wave_number] or palette.skies[#palette.skies]
  local top_color, middle_color, horizon_color = sky[1], sky[2], sky[3]
  return {
    backdrop = {
      { shape = "rect", x = MIDDLE, y = 155, w = SKY_WIDTH, h = 372, color = top_color, bottom_color = middle_color },
      {
        shape = "rect", x = MIDDLE, y = 460, w = SKY_WIDTH, h = 240,
        color = middle_color, bottom_color = horizon_color,
      },
      sky.stars > 0 and { sprite = "stars", x = MIDDLE, y = 270, opacity = sky.stars },
      sky.sun_y and { sprite = "sun", x = 930, y = sky.sun_y } or false,
      sky.moon_y and { sprite = "moon", x = 330, y = sky.moon_y } or false,
      { sprite = "clouds", x = MIDDLE, y = 290, color = horizon_color, opacity = 0.24 },
      { sprite = "hills", x = MIDDLE, y = 550, color = sky.light },
      { sprite = "trunk", x = TRUNK_X, y = 370, color = sky.light },
      { sprite = "trunk", x = game.width - TRUNK_X, y = 370, stretch_x = -1, color = sky.light },
      { sprite = "ground", x = MIDDLE, y = tuning.fall.ground_y + 14, color = sky.light },
    },
    -- A player who has chosen reduced motion sees this canopy instead of the swaying one.
    still_canopy = { hide_in = "full_motion", { sprite = "canopy", x = MIDDLE, y = CANOPY_Y, color = sky.light } },
    light = sky.light,
  }
end)

---Returns the items of the sky and the land.
---@return Snapshot
function orchard.backdrop()
  return scenery(state.wave.number).backdrop
end

---Returns the items of the treetops, and of the objects that hang there.
---@return Snapshot
function orchard.canopy()
  local still_parts = scenery(state.wave.number)
  local wind = math.min(state.wave.number, effects.WINDIEST_WAVE)
  local sway = math.sin(state.effects.time * CANOPY_SWAY_SPEED) * (CANOPY_SWAY_DISTANCE + wind)
  local items = {
    still_parts.still_canopy,
    { hide_in = "reduced_motion", { sprite = "canopy", x = MIDDLE + sway, y = CANOPY_Y, color = still_parts.light } },
  }

  -- An object that is about to drop grows to its full size on a shaking branch.
  local y = tuning.fall.start_y
  local all_ripe = state.ripe
  for i = 1, #all_ripe do
    local ripe = all_ripe[i]
    local shake = BRANCH_SHAKE_ANGLE * math.sin(ripe.wait * BRANCH_SHAKE_SPEED)
    items[#items + 1] = { sprite = "sprig", x = ripe.x, y = y - BRANCH_HEIGHT, angle = shake }
    if kinds[ripe.kind] then
      local scale = 1 - timer.share(ripe.wait, tuning.fall.warning_seconds)
      items[#items + 1] = look({ x = ripe.x, y = y }, ripe.kind, scale)
    end
  end
  return items
end

return orchard
