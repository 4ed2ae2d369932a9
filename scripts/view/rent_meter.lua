-- This file draws the purse against the rent, at the top left. A paler part shows what the unbanked load would add.
local counting = require "counting"
local numerals = require "numerals"
local palette = require "palette"
local parts = require "view.hud_parts"
local rent = require "season.rent"
local tuning = require "tuning"

local rent_meter = {}

local BAR = { left = 22, y = 53, width = 400, height = 14 }
local FRAME = { left = 19, y = 53, width = 406, height = 20 }
local RIGHT = BAR.left + BAR.width
local TEXT_Y = 24
local TRACK_COLOR = "#fff1d630"
local LOAD_COLOR = "#fff1d6a0"
local PULSE_SPEED = 9 -- This is in radians a second.

local function purse_text(points)
  return parts.fitted(parts.label(numerals.whole(points), 54, TEXT_Y, 34, palette.gold, "left"), 150)
end

local function verdict(purse, unbanked, due, is_urgent)
  if purse >= due then return "Rent " .. numerals.whole(due) .. " is safe", palette.green end
  if purse + unbanked >= due then return "Bank to make the rent", palette.gold end
  if is_urgent then return numerals.whole(due - purse) .. " short!", palette.red end
  return "Rent " .. numerals.whole(due), palette.cream
end

local function unbanked_in(basket)
  return basket and #basket.load > 0 and basket.quote.points or 0
end

local function meter(purse, due, is_urgent)
  local unbanked = unbanked_in(state.basket) + unbanked_in(state.other_basket)
  local is_covered = purse >= due
  local text, color = verdict(purse, unbanked, due, is_urgent)
  local whole = math.max(due, 1)
  return {
    { sprite = "season_coin", x = 34, y = TEXT_Y, scale = 0.7 },
    parts.fitted(parts.label(text, RIGHT - 8, TEXT_Y + 2, is_urgent and 26 or 20, color, "right"), 200),
    parts.bar(FRAME, 1, is_urgent and palette.alarm or palette.ink),
    is_urgent and parts.bar(BAR, 1, palette.ink),
    parts.bar(BAR, 1, TRACK_COLOR),
    not is_covered and parts.bar(BAR, (purse + unbanked) / whole, LOAD_COLOR),
    parts.bar(BAR, is_covered and 1 or purse / whole, is_covered and palette.green or palette.gold),
    { sprite = is_covered and "season_yes" or "season_rent", x = RIGHT + 14, y = BAR.y - 6, scale = 0.8 },
  }
end

local function pulse()
  local glow = parts.bar({ left = 12, y = BAR.y, width = BAR.width + 20, height = 30 }, 1, palette.alarm) --[[@as Item]]
  glow.opacity = 0.35 + 0.35 * math.sin(state.effects.time * PULSE_SPEED)
  return { hide_in = "reduced_motion", glow }
end

---Returns the items of the meter.
---@param seconds_left number
---@return Snapshot
function rent_meter.items(seconds_left)
  local purse, due = rent.purse(), state.effects.rent_due
  local is_urgent = purse < due and seconds_left <= tuning.hud_timing.urgent_seconds
  return {
    is_urgent and pulse(),
    game.cached(meter, purse, due, is_urgent),
    game.cached(purse_text, math.max(purse - counting.held_back(), 0)),
  }
end

return rent_meter
