-- This file adds the season's own fruit and hazards. Their names begin with "season_", to leave plain ones to mods.
local kinds = require "kinds"
local pace = require "pace"
local tuning = require "tuning"

kinds.season_cherry = { title = "Cherries", role = "fruit", radius = 18, value = 15, tags = { "red" } }
kinds.season_grapes = { title = "Grapes", role = "fruit", radius = 21, value = 18, tags = { "green" } }
kinds.season_fig = { title = "Fig", role = "fruit", radius = 20, value = 16, tags = { "red" } }
kinds.season_quince = { title = "Quince", role = "fruit", radius = 21, value = 20, tags = { "gold" } }
kinds.season_medlar = { title = "Medlar", role = "fruit", radius = 20, value = 18, tags = { "green" } }

kinds.season_cherry.almanac_text = "They grow in pairs, in the summer orchard"
kinds.season_grapes.almanac_text = "They ripen in the vineyard's rain"
kinds.season_fig.almanac_text = "It grows on the vineyard's walls"
kinds.season_quince.almanac_text = "It is the gold of the high farm"
kinds.season_medlar.almanac_text = "It is sweet only after a frost"

-- The path keeps clear of where and when a hazard is planned to land. So both of these land just as a burr would.

local WASP = { swing = 70, swings = 1.5 }
local ICICLE_HANG = 0.85 -- An icicle starts this much slower than a burr, and ends that much faster.

-- Returns how far a height is from the branches to the rim, from 0 to 1.
local function share_fallen(y)
  return (y - tuning.fall.start_y) / (tuning.basket.rim_y - tuning.fall.start_y)
end

local function wasp_offset(y)
  local share = math.min(share_fallen(y), 1)
  return WASP.swing * (1 - share) * math.sin(2 * math.pi * WASP.swings * share)
end

kinds.season_wasp = {
  title = "Wasp", role = "hazard", radius = 18,
  lesson = "A wasp weaves about, but it lands below where it began",
  lands_as_planned = true,
  move = function(object)
    local sideways = wasp_offset(object.y) - wasp_offset(object.prev_y)
    object.x = object.x + sideways
    object.angle = -sideways / 10
  end,
}

kinds.season_icicle = {
  title = "Icicle", role = "hazard", radius = 16,
  lesson = "An icicle starts slowly, and then drops fast",
  lands_as_planned = true,
  move = function(object, dt)
    -- `plain_y` is where a burr would be by now.
    object.plain_y = (object.plain_y or object.prev_y) + pace.fall_speed() * dt
    local share = math.min(share_fallen(object.plain_y), 1)
    local height = tuning.basket.rim_y - tuning.fall.start_y
    object.y = object.plain_y - ICICLE_HANG * height * share * (1 - share)
    object.angle = 0
  end,
}
