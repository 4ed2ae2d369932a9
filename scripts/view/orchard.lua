-- This file draws the sky, the land, the weather, the treetops, and the objects that are about to drop from them.
local effects = require "effects"
local kinds = require "kinds"
local look = require "look"
local palette = require "palette"
local plan = require "season.plan"
local timer = require "timer"
local tuning = require "tuning"
local weather = require "view.weather"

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

-- The harvest's orchard is also what an act gets for anything that its scenery leaves out.
local ORCHARD = {}
local SUN_X, MOON_X = 930, 330
local CLOUD_OPACITY = 0.24

local function current_scenery()
  local act = state.season_mode and plan.act()
  return act and act.scenery or ORCHARD
end

local function sky_of(scenery)
  local wave_number = state.wave.number
  local sky_number = state.season_mode and (wave_number - 1) % tuning.season_mode.waves_per_act + 1 or wave_number
  local skies = scenery.skies and scenery.skies[1] and scenery.skies or palette.skies
  return skies[sky_number] or skies[#skies]
end

local function backdrop()
  local scenery = current_scenery()
  local sky = sky_of(scenery)
  local top_color, middle_color, horizon_color = sky[1], sky[2], sky[3]
  local trunk = scenery.trunk or "trunk"
  return {
    { shape = "rect", x = MIDDLE, y = 155, w = SKY_WIDTH, h = 372, color = top_color, bottom_color = middle_color },
    { shape = "rect", x = MIDDLE, y = 460, w = SKY_WIDTH, h = 240, color = middle_color, bottom_color = horizon_color },
    (sky.stars or 0) > 0 and { sprite = "stars", x = MIDDLE, y = 270, opacity = sky.stars },
    sky.sun_y and { sprite = "sun", x = sky.sun_x or SUN_X, y = sky.sun_y } or false,
    sky.moon_y and { sprite = "moon", x = sky.moon_x or MOON_X, y = sky.moon_y } or false,
    {
      sprite = scenery.clouds or "clouds", x = MIDDLE, y = 290,
      color = sky.cloud_color or horizon_color, opacity = sky.clouds or CLOUD_OPACITY,
    },
    { sprite = scenery.land or "hills", x = MIDDLE, y = 550, color = sky.light },
    { sprite = trunk, x = TRUNK_X, y = 370, color = sky.light },
    { sprite = trunk, x = game.width - TRUNK_X, y = 370, stretch_x = -1, color = sky.light },
    { sprite = scenery.ground or "ground", x = MIDDLE, y = tuning.fall.ground_y + 14, color = sky.light },
  }
end

local function treetops()
  local scenery = current_scenery()
  local canopy, light = scenery.canopy or "canopy", sky_of(scenery).light
  return {
    canopy = canopy,
    light = light,
    sprig = scenery.sprig or "sprig",
    -- A player who has chosen reduced motion sees this canopy instead of the swaying one.
    still = { hide_in = "full_motion", { sprite = canopy, x = MIDDLE, y = CANOPY_Y, color = light } },
  }
end

local function weather_settings()
  return current_scenery().weather
end

---Returns the items of the sky and the land.
---@return Snapshot
function orchard.backdrop()
  return game.cached(backdrop)
end

---Returns the items of the act's weather, or else of the leaves on the breeze.
---@return Snapshot
function orchard.weather()
  local settings = game.cached(weather_settings)
  if settings then return weather.items(settings) end
  local leaves = state.effects.leaves
  return {
    hide_in = "reduced_motion",
    { swarm = leaves, sprite = "fleck", color = palette.breeze, scale = 0.8, fade = effects.FADE_SECONDS },
  }
end

---Returns the items of the treetops, and of the objects that hang there.
---@return Snapshot
function orchard.canopy()
  local trees = game.cached(treetops)
  local wind = math.min(state.wave.number, effects.WINDIEST_WAVE)
  local sway = math.sin(state.effects.time * CANOPY_SWAY_SPEED) * (CANOPY_SWAY_DISTANCE + wind)
  local items = {
    trees.still,
    { hide_in = "reduced_motion", { sprite = trees.canopy, x = MIDDLE + sway, y = CANOPY_Y, color = trees.light } },
  }

  -- An object that is about to drop grows to its full size on a shaking branch.
  local y = tuning.fall.start_y
  local all_ripe = state.ripe
  for i = 1, #all_ripe do
    local ripe = all_ripe[i]
    local shake = BRANCH_SHAKE_ANGLE * math.sin(ripe.wait * BRANCH_SHAKE_SPEED)
    items[#items + 1] = { sprite = trees.sprig, x = ripe.x, y = y - BRANCH_HEIGHT, angle = shake }
    if kinds[ripe.kind] then
      local scale = 1 - timer.share(ripe.wait, tuning.fall.warning_seconds)
      items[#items + 1] = look({ x = ripe.x, y = y }, ripe.kind, scale)
    end
  end
  return items
end

return orchard
