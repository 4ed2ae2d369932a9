-- This file draws the HUD. The score, the clock and the lives are along the top, and the perks and the load below.
-- Most parts are cached. A part that shows a running clock is given the rounded value, so that it seldom changes.
local banners = require "view.banners"
local boss_bar = require "view.boss_bar"
local count_view = require "view.count"
local counting = require "counting"
local load_gauge = require "view.load_gauge"
local modes = require "modes"
local numerals = require "numerals"
local order_slip = require "view.order_slip"
local pace = require "pace"
local palette = require "palette"
local parts = require "view.hud_parts"
local perk_row = require "view.perk_row"
local progress = require "progress"
local rent_meter = require "view.rent_meter"
local score = require "score"
local tuning = require "tuning"

local hud = {}

local MIDDLE = game.width / 2
local RIGHT = game.width - 20
local LIVES_RIGHT_IN_SEASON = 928 -- The order's card has the corner, and the host's pause button comes between them.
local TOP_LINE, SECOND_LINE, BOTTOM_LINE = 23, 53, 699

local HEART = { spacing = 35, scale = 0.76, most = 10, most_in_season = 4 }
local NOTES_BOTTOM = 500
local NOTE_SPACING = 32
local LAST_SECONDS = 5
local ROUNDING_ERROR = 1e-6 -- Without this allowance, the clock could show each second for one step too long.

-- These darken the top and the bottom of any scenery, so that the HUD can be read against it.
local SHADES = {
  { shape = "rect", x = MIDDLE, y = 18, w = game.width + 60, h = 96, color = "#1a0c22d0", bottom_color = "#1a0c2200" },
  { shape = "rect", x = MIDDLE, y = 713, w = game.width + 60, h = 74, color = "#1a0c22b0" },
}

local function score_text(held_back)
  local points = math.max(state.score - held_back, 0)
  return parts.fitted(parts.label(numerals.whole(points), 24, 33, 46, palette.gold, "left"), 400)
end

local function streak_text()
  local bonus = score.streak_bonus()
  local text = ("Streak %d  +%d"):format(state.streak, bonus)
  return bonus > 0 and parts.label(text, RIGHT, BOTTOM_LINE, 20, palette.cream, "right")
end

local function heart(index, right, is_lost)
  local x = right + 20 - HEART.spacing * index
  return { sprite = is_lost and "heart_lost" or "heart", x = x, y = TOP_LINE, scale = HEART.scale }
end

-- More lives than there is room for are shown as a number.
local function hearts()
  local lives, is_season = state.lives, state.season_mode ~= nil
  local right = is_season and LIVES_RIGHT_IN_SEASON or RIGHT
  local most = is_season and HEART.most_in_season or HEART.most
  if lives > most then
    local count = parts.label(lives .. " ×", right - HEART.spacing, TOP_LINE, 26, palette.cream, "right")
    return { heart(1, right), count }
  end
  local items = {}
  for i = 1, math.min(math.max(tuning.lives, lives), most) do
    items[i] = heart(i, right, i > lives)
  end
  return items
end

-- Outside the season, full banks earn a heart, and there is a dot for each.
local function under_hearts()
  local dots = not state.season_mode and parts.dots(state.basket.full_banks, tuning.bank.full_banks_per_heart)
  local practice_x = dots and RIGHT - 70 or LIVES_RIGHT_IN_SEASON
  return {
    dots and parts.label(dots, RIGHT, SECOND_LINE, 26, palette.red, "right"),
    progress.is_practice() and parts.label("Practice", practice_x, SECOND_LINE, 19, palette.ice, "right"),
  }
end

local function shades_and_lives()
  return { SHADES, hearts(), under_hearts() }
end

local function wave_status(seconds_left, is_slowed)
  local text = ("Wave %d"):format(state.wave.number)
  local last_wave = modes.last_wave()
  if last_wave then text = text .. "/" .. last_wave end
  if seconds_left < math.huge then text = text .. ("   %d s"):format(math.max(seconds_left, 0)) end
  if is_slowed then text = text .. "  slowed" end

  local color = is_slowed and palette.ice or seconds_left <= LAST_SECONDS and palette.gold or palette.cream
  return parts.fitted(parts.label(text, MIDDLE, TOP_LINE, 28, color), 300)
end

---Returns items for the lines of text that mods have added, one above the other.
---@param lines (string|number)[]
---@return Snapshot
function hud.notes(lines)
  local items = {}
  for i = 1, #lines do
    local y = NOTES_BOTTOM - NOTE_SPACING * (#lines - i)
    items[i] = { text = lines[i], x = 26, y = y, align = "left", color = palette.cream, outline_color = palette.ink }
  end
  return items
end

---Returns the items of the HUD during a wave.
---@return Snapshot
function hud.items()
  local wave, season, count = state.wave, state.season_mode, state.effects.count
  local seconds_left = math.ceil(pace.seconds() - wave.clock - ROUNDING_ERROR)
  return {
    game.cached(shades_and_lives),
    season and rent_meter.items(seconds_left) or game.cached(score_text, counting.held_back()),
    game.cached(wave_status, seconds_left, wave.slowed > 0),
    season and boss_bar.items(),
    season and order_slip.items(),
    load_gauge.items(),
    game.cached(streak_text),
    game.cached(perk_row.items),
    banners.in_wave(),
    count and count_view.in_wave(count),
  }
end

---Returns what is left of the HUD while a page or the draft is open: one line along the bottom.
---@return Item?
function hud.page_line()
  local count = state.effects.count
  return count and count_view.on_page(count) or banners.on_page()
end

return hud
