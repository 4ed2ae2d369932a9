-- This file draws the player's perks along the bottom left. An icon jumps when its perk fires, and dims in its sleep.
local palette = require "palette"
local perks = require "perks"
local timer = require "timer"
local tuning = require "tuning"

local perk_row = {}

local FIRST_X = 30
local Y = 698
local SPACING = 42
local MAX_WIDTH = 270 -- More icons than fit in this overlap.
local SCALE = 0.36
local RADIUS = 20
local JUMP = { height = 16, growth = 0.4 }
local ASLEEP_COLOR = "#8078a8"

---Returns the centre of a perk's icon.
---@param index integer Its place in `state.perks`.
---@return number x
---@return number y
function perk_row.place(index)
  local spacing = math.min(SPACING, MAX_WIDTH / math.max(#state.perks - 1, 1))
  return FIRST_X + spacing * (index - 1), Y
end

---Returns the sprite that stands for a perk, even one that no longer exists.
---@param name string
---@return string sprite
function perk_row.icon_of(name)
  return perks[name] and perks[name].icon or "golden"
end

local function asleep(icon)
  return {
    { sprite = icon.sprite, x = icon.x, y = Y, scale = SCALE, color = ASLEEP_COLOR },
    { sprite = "season_sleep", x = icon.x + 4, y = Y - 4, scale = 0.7 },
  }
end

-- With reduced motion, the icon stays where it is and gets a ring.
local function jumping(icon, seconds_left)
  local height = math.sin(math.pi * timer.share(seconds_left, tuning.hud_timing.jump_seconds))
  local ring = { shape = "circle", x = icon.x, y = Y, r = RADIUS, stroke = 3, color = palette.gold }
  return {
    { hide_in = "full_motion", icon, ring },
    {
      hide_in = "reduced_motion",
      { sprite = icon.sprite, x = icon.x, y = Y - JUMP.height * height, scale = SCALE * (1 + JUMP.growth * height) },
    },
  }
end

local function icon_items(index, name)
  local x, y = perk_row.place(index)
  local icon = { sprite = perk_row.icon_of(name), x = x, y = y, scale = SCALE }
  if state.sleeping_perks[name] then return asleep(icon) end
  local seconds_left = state.effects.perk_jumps[name]
  return seconds_left and jumping(icon, seconds_left) or icon
end

---Returns the items of the perks' icons.
---@return Snapshot
function perk_row.items()
  local items = {}
  for i, name in ipairs(state.perks) do
    items[i] = perks[name] ~= nil and icon_items(i, name)
  end
  return items
end

return perk_row
