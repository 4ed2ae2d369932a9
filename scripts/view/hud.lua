-- This file draws the HUD: score, wave and lives along the top, the load along the bottom, and prompts in between.
-- Most parts are wrapped in `memo`, so they are only built again when their arguments change.
local bank = require "bank"
local draft_view = require "view.draft"
local lessons = require "lessons"
local memo = require "view.memo"
local modes = require "modes"
local pace = require "pace"
local palette = require "palette"
local perk_row = require "view.perk_row"
local perks = require "perks"
local score = require "score"
local tuning = require "tuning"

local hud = {}

local TOP = 34
local BOTTOM = 700
local MIDDLE = game.width / 2

local MAX_HEARTS = 10
local HEART_SPACING = 48
local PERK_SPACING = 34
local MAX_DOTS = 24
local DOT_WIDTH = 19.4 -- A dot of the load gauge is this wide in the font.
local NOTES_BOTTOM = 500
local NOTE_SPACING = 32

local TITLE_SECONDS = 2.4
local TITLE_FADE_SECONDS = 0.5
local PROMPT_FADE_SECONDS = 0.25
local ROUNDING_ERROR = 1e-6 -- Without this allowance, the clock could show each second for one step too long.

local BANK_KEY = game.binding("primary")

-- Returns a row of dots, such as "●●○".
local function dots(filled, count)
  local full = string.rep("●", math.min(filled, count))
  local empty = string.rep("○", count - filled)
  return full .. empty
end

local score_and_streak = memo(function(points, streak)
  local bonus = score.streak_bonus()
  return {
    { text = points, x = 24, y = TOP, size = 46, align = "left", color = palette.gold },
    bonus > 0 and {
      text = ("Streak %d   +%d"):format(streak, bonus),
      x = 26, y = TOP + 38, size = 22, align = "left", color = palette.cream, outline_color = palette.ink,
    },
  }
end)

local hearts = memo(function(lives, full_banks)
  local progress_to_heart = dots(full_banks, tuning.bank.full_banks_per_heart)
  local items = {
    { text = progress_to_heart, x = game.width - 22, y = TOP + 36, size = 28, align = "right", color = palette.red },
  }
  local count = math.max(tuning.lives, lives)
  for i = 1, math.min(count, MAX_HEARTS) do
    local sprite = i <= lives and "heart" or "heart_lost"
    table.insert(items, { sprite = sprite, x = game.width + 6 - HEART_SPACING * i, y = TOP })
  end
  return items
end)

-- The caller passes the perks' names as one string, only so that `memo` can tell when they change.
local perk_icons = memo(function()
  local items = {}
  for i, name in ipairs(state.perks) do
    local perk = perks[name]
    if perk then
      table.insert(items, { sprite = draft_view.icon_of(perk), x = 4 + PERK_SPACING * i, y = BOTTOM - 1, scale = 0.27 })
    end
  end
  return items
end)

local wave_status = memo(function(number, seconds_left, is_slowed, is_cleared)
  local text = ("Wave %d"):format(number)
  local last_wave = modes.last_wave()
  if last_wave then text = text .. "/" .. last_wave end

  if is_cleared then
    text = text .. "   cleared"
  else
    if seconds_left < math.huge then text = text .. ("   %d s"):format(math.max(seconds_left, 0)) end
    if is_slowed then text = text .. "   slowed" end
  end
  local color = is_slowed and palette.ice or palette.cream
  return { text = text, x = MIDDLE, y = TOP - 6, size = 28, color = color }
end)

local function gauge_label(text, x, align, color)
  return { text = text, x = x, y = BOTTOM, size = 24, align = align, color = color }
end

-- The gauge has a dot for each fruit. What banking would pay is on its left, and the next multiplier on its right.
local load_gauge = memo(function(load, worth, capacity, is_recharging)
  local count = math.min(capacity, MAX_DOTS)
  local items = {
    { text = dots(load, count), x = MIDDLE, y = BOTTOM, size = 32, color = palette.gold },
  }
  local label_offset = count * DOT_WIDTH / 2 + 16

  local left = MIDDLE - label_offset
  if is_recharging then
    table.insert(items, gauge_label("Lid resting", left, "right", palette.muted))
  elseif load > 0 then
    table.insert(items, gauge_label(BANK_KEY .. " banks " .. worth, left, "right", palette.cream))
  end

  local right = MIDDLE + label_offset
  local _, next_tier = bank.multiplier()
  if load >= capacity then
    table.insert(items, gauge_label("Full!", right, "left", palette.gold))
  elseif next_tier then
    local text = ("×%s in %d"):format(next_tier.times, next_tier.load - load)
    table.insert(items, gauge_label(text, right, "left", palette.gold))
  end
  return items
end)

local function headline(text, y, size, color, opacity)
  return { text = text, x = MIDDLE, y = y, size = size, color = color, outline_color = palette.ink, opacity = opacity }
end

local function wave_title(wave)
  local opacity = (TITLE_SECONDS - wave.clock) / TITLE_FADE_SECONDS
  return {
    headline("Wave " .. wave.number, 232, 68, palette.gold, opacity),
    headline(pace.numbers().title or "", 292, 32, palette.cream, opacity),
  }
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

---Returns the x and y of the icon of the perk at an index of `state.perks`.
hud.perk_place = perk_row.place

---Returns the items of the HUD.
---@return Snapshot
function hud.items()
  local wave = state.wave
  local basket = state.basket
  local is_in_draft = state.draft ~= nil
  local seconds_left = math.ceil(pace.seconds() - wave.clock - ROUNDING_ERROR)
  local prompt = not is_in_draft and lessons.prompt()
  return {
    score_and_streak(state.score, state.streak),
    wave_status(wave.number, seconds_left, wave.slowed > 0, is_in_draft),
    hearts(state.lives, basket.full_banks),
    perk_icons(table.concat(state.perks, " ")),
    load_gauge(#basket.load, bank.worth(), basket.capacity, basket.recharge > 0),
    wave.clock < TITLE_SECONDS and wave_title(wave),
    prompt and headline(prompt, 390, 32, palette.cream, state.shown_lesson.shown / PROMPT_FADE_SECONDS),
  }
end

return hud
