-- The sky, the land and the branches.
local kinds = require "kinds"
local look = require "look"
local memo = require "view.memo"
local palette = require "palette"
local timer = require "timer"
local tuning = require "tuning"

local orchard = {}

local MIDDLE = game.width / 2
local WIDTH = game.width + 60 -- so that a shake shows no edge
local CANOPY_Y = 96

-- What stands still is made once a wave, and not in every step.
local scenery = memo(function(wave)
  local sky = palette.skies[wave] or palette.skies[#palette.skies]
  return {
    backdrop = {
      { shape = "rect", x = MIDDLE, y = 155, w = WIDTH, h = 372, color = sky[1], bottom_color = sky[2] },
      { shape = "rect", x = MIDDLE, y = 460, w = WIDTH, h = 240, color = sky[2], bottom_color = sky[3] },
      sky.stars > 0 and { sprite = "stars", x = MIDDLE, y = 270, opacity = sky.stars },
      sky.sun_y and { sprite = "sun", x = 930, y = sky.sun_y } or false,
      sky.moon_y and { sprite = "moon", x = 330, y = sky.moon_y } or false,
      { sprite = "clouds", x = MIDDLE, y = 290, color = sky[3], opacity = 0.24 },
      { sprite = "hills", x = MIDDLE, y = 550, color = sky.light },
      { sprite = "trunk", x = 96, y = 370, color = sky.light },
      { sprite = "trunk", x = game.width - 96, y = 370, stretch_x = -1, color = sky.light },
      { sprite = "ground", x = MIDDLE, y = tuning.fall.ground_y + 14, color = sky.light },
    },
    still_canopy = { hide_in = "full_motion", { sprite = "canopy", x = MIDDLE, y = CANOPY_Y, color = sky.light } },
    light = sky.light,
  }
end)

---@return Snapshot
function orchard.backdrop()
  return scenery(state.wave.number).backdrop
end

---@return Snapshot
function orchard.canopy()
  local now = scenery(state.wave.number)
  local sway = math.sin(state.effects.time * 1.3) * (3 + math.min(state.wave.number, 8))
  local items = {
    now.still_canopy,
    { hide_in = "reduced_motion", { sprite = "canopy", x = MIDDLE + sway, y = CANOPY_Y, color = now.light } },
  }
  local y, all_ripe = tuning.fall.start_y, state.ripe
  for i = 1, #all_ripe do
    local ripe = all_ripe[i]
    local grown = 1 - timer.share(ripe.wait, tuning.fall.warning_seconds)
    items[2 * i + 1] = { sprite = "sprig", x = ripe.x, y = y - 34, angle = 0.25 * math.sin(ripe.wait * 45) }
    items[2 * i + 2] = kinds[ripe.kind] and look({ x = ripe.x, y = y }, ripe.kind, grown) or {}
  end
  return items
end

return orchard
