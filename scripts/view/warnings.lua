-- These items show where a boss's attack will land, which way it goes, and how soon.
-- They speak by their shape, and they stay with reduced motion.
local maths = require "maths"
local palette = require "palette"
local tuning = require "tuning"

local warnings = {}

local MIDDLE = game.width / 2
local SIGN_Y = 185 -- This is above the tallest heap.
local DIAL = { radius = 34, steps = 48, stroke = 7 }
local ZONE = { top = 130, sprite_width = 200, clear = "#ffd04a00", tint = "#ffd04a70", edge = 4 }
local ARROWS = { y = 430, width = 960, height = 64, unlit = "#a0a0ff60", sign_reach = 530 }

---Returns how much of an attack's warning has passed, from 0 to 1.
---@param attack Attack
---@return number
function warnings.progress(attack)
  return maths.clamp(1 - attack.seconds_left / attack.seconds, 0, 1)
end

-- There is an arc for each length that the dial can have.
local arcs = {}
for length = 0, DIAL.steps do
  local points = {}
  for step = 0, length do
    local angle = 2 * math.pi * step / DIAL.steps
    table.insert(points, -DIAL.radius * math.sin(angle))
    table.insert(points, -DIAL.radius * math.cos(angle))
  end
  arcs[length] = points
end

---Returns a ring that runs down with the warning.
---@param attack Attack
---@param x number
---@param y number
---@param scale? number
---@return Item
function warnings.dial(attack, x, y, scale)
  local points = arcs[math.ceil(DIAL.steps * (1 - warnings.progress(attack)))]
  return { shape = "line", points = points, x = x, y = y, scale = scale, stroke = DIAL.stroke, color = palette.cream }
end

---Returns a warning sign in a dial.
---@param attack Attack
---@param x number
---@param y number
---@return Snapshot
function warnings.countdown(attack, x, y)
  return { { sprite = "season_warning_sign", x = x, y = y }, warnings.dial(attack, x, y) }
end

local function column(x, width)
  local bottom = tuning.fall.ground_y
  local function upright(middle, w, color)
    return {
      shape = "rect", x = middle, y = (ZONE.top + bottom) / 2, w = w, h = bottom - ZONE.top,
      color = ZONE.clear, bottom_color = color,
    }
  end
  return {
    upright(x, width, ZONE.tint),
    upright(x - width / 2, ZONE.edge, palette.cream),
    upright(x + width / 2, ZONE.edge, palette.cream),
    { sprite = "season_warning_zone", x = x, y = bottom - 6, stretch_x = width / ZONE.sprite_width },
  }
end

---Returns a column over the part of the field that an attack with `x` and `width` will strike.
---@param attack Attack
---@return Snapshot
function warnings.zone(attack)
  return game.cached(column, attack.x, attack.width)
end

local LIT_ARROWS = { { sprite = "season_warning_arrows" } }

---Returns a row of arrows, which light up one after another. The attack lands when the last is lit.
---@param side integer -1 for left or 1 for right.
---@param progress number From 0 to 1.
---@param y number
---@return Snapshot
function warnings.arrows(side, progress, y)
  local clip = { -ARROWS.width / 2, -ARROWS.height / 2, ARROWS.width * progress, ARROWS.height }
  return {
    { sprite = "season_warning_arrows", x = MIDDLE, y = y, stretch_x = side, color = ARROWS.unlit },
    { shape = "group", camera = false, x = MIDDLE, y = y, stretch_x = side, clip = clip, items = LIT_ARROWS },
  }
end

---Returns the arrows of an attack, and a countdown at their end. Without a `side`, they point to the right.
---@param attack Attack
---@param y number
---@return Snapshot
function warnings.sweep(attack, y)
  local side = attack.side or 1
  return {
    warnings.arrows(side, warnings.progress(attack), y),
    warnings.countdown(attack, MIDDLE + side * ARROWS.sign_reach, y),
  }
end

---Returns the warning of a boss that draws none of its own: a countdown, and a zone and arrows if they apply.
---@param attack Attack
---@return Snapshot
function warnings.usual(attack)
  return {
    attack.x and attack.width and warnings.zone(attack) or false,
    attack.side and warnings.arrows(attack.side, warnings.progress(attack), ARROWS.y) or false,
    warnings.countdown(attack, attack.x or MIDDLE, SIGN_Y),
  }
end

return warnings
