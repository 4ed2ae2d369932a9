-- This file draws rain, snow and the like. None of it is in `state`: a still scatter of sprites slides over the field.
local maths = require "maths"

local weather = {}

local DEFAULT_COUNT = 40
local DEFAULT_VY = 60
local STEP_SECONDS = 1 / 60
local SWAY_SPEED = 1.1 -- This is in radians a second.
local MARGIN = 100 -- The scatter reaches this far beyond each side of the field.
local WIDTH, HEIGHT = game.width + 2 * MARGIN, game.height + 2 * MARGIN

-- The far half is smaller and slower than the near half, which gives depth.
local DEPTHS = { 0.65, 1 }

-- Multiples of these two numbers scatter points evenly over an area.
local SCATTER_X, SCATTER_Y = 0.7549, 0.5698
local JITTER = 50

-- Each sprite has a twin one crossing behind it, which takes its place when the slide starts over.
local function scatter(settings, depth, first)
  local vx, vy = (settings.vx or 0) * depth, (settings.vy or DEFAULT_VY) * depth
  local seconds = 1 / math.max(math.abs(vx) / WIDTH, math.abs(vy) / HEIGHT, 1e-6)
  local swarm = game.swarm()
  for i = first, settings.count or DEFAULT_COUNT, #DEPTHS do
    local x = i * SCATTER_X % 1 * WIDTH - MARGIN + JITTER * math.sin(i * i)
    local y = i * SCATTER_Y % 1 * HEIGHT - MARGIN + JITTER * math.cos(i * i)
    -- What sways is turned anyhow. What does not points the way that it goes.
    local angle = settings.sway and i * maths.GOLDEN_ANGLE or math.atan2(vy, vx)
    swarm:add { x = x, y = y, angle = angle }
    swarm:add { x = x - vx * seconds, y = y - vy * seconds, angle = angle }
  end
  local item = { swarm = swarm, sprite = settings.sprite, color = settings.color, scale = depth }
  return { item = item, vx = vx, vy = vy, seconds = seconds }
end

local function sheets_of(settings)
  return { far = scatter(settings, DEPTHS[1], 1), near = scatter(settings, DEPTHS[2], 2) }
end

local function sliding(sheet, sway, time)
  local seconds = time % sheet.seconds
  local x, y = sheet.vx * seconds + sway, sheet.vy * seconds
  return {
    shape = "group", camera = false, items = sheet.item,
    x = x, prev_x = x - sheet.vx * STEP_SECONDS, y = y, prev_y = y - sheet.vy * STEP_SECONDS,
  }
end

---Returns the items of a weather.
---@param settings Weather
---@return Snapshot
function weather.items(settings)
  local sheets, time = game.cached(sheets_of, settings), state.effects.time
  local sway = settings.sway and settings.sway * math.sin(time * SWAY_SPEED) or 0
  return { hide_in = "reduced_motion", sliding(sheets.far, -sway, time), sliding(sheets.near, sway, time) }
end

return weather
