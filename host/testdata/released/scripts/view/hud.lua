-- Score, wave and lives along the top, the load along the bottom, and prompts between them.
local bank = require "bank"
local lessons = require "lessons"
local memo = require "view.memo"
local modes = require "modes"
local pace = require "pace"
local palette = require "palette"
local perks = require "perks"
local score = require "score"
local tuning = require "tuning"

local hud = {}

local TOP, BOTTOM, MIDDLE = 34, 700, game.width / 2
local NOTES_BOTTOM = 500
local TITLE_SECONDS = 2.4
local BANK_KEY = game.binding("primary")
local MAX_HEARTS, MAX_PIPS = 10, 24

local function pips(filled, count)
  return ("●"):rep(math.min(filled, count)) .. ("○"):rep(count - filled)
end

local points = memo(function(total, streak)
  local bonus = score.streak_bonus()
  return {
    { text = total, x = 24, y = TOP, size = 46, align = "left", color = palette.gold },
    bonus > 0 and {
      text = ("Streak %d   +%d"):format(streak, bonus),
      x = 26, y = TOP + 38, size = 22, align = "left", color = palette.cream, outline_color = palette.ink,
    },
  }
end)

local lives = memo(function(left, full_banks)
  local earned = pips(full_banks, tuning.bank.full_banks_per_heart)
  local items = {
    { text = earned, x = game.width - 22, y = TOP + 36, size = 28, align = "right", color = palette.red },
  }
  for i = 1, math.min(math.max(tuning.lives, left), MAX_HEARTS) do
    table.insert(items, { sprite = i <= left and "heart" or "heart_lost", x = game.width + 6 - 48 * i, y = TOP })
  end
  return items
end)

local owned_perks = memo(function()
  local items = {}
  for i, name in ipairs(state.perks) do
    local perk = perks[name]
    items[i] = perk and { sprite = perk.icon or "golden", x = 4 + 34 * i, y = BOTTOM - 1, scale = 0.27 } or false
  end
  return items
end)

local wave_and_time = memo(function(number, seconds, is_slowed, is_cleared)
  local last = modes.last_wave()
  local left = seconds < math.huge and ("   %d s"):format(math.max(seconds, 0)) or ""
  local time = is_cleared and "   cleared" or left .. (is_slowed and "   slowed" or "")
  return {
    text = ("Wave %d%s%s"):format(number, last and "/" .. last or "", time),
    x = MIDDLE, y = TOP - 6, size = 28, color = is_slowed and palette.ice or palette.cream,
  }
end)

local load_gauge = memo(function(load, worth, capacity, is_resting)
  local count = math.min(capacity, MAX_PIPS)
  local aside = count * 9.7 + 16
  local _, tier = bank.multiplier()
  local action = is_resting and "Lid resting" or load > 0 and BANK_KEY .. " banks " .. worth
  local outlook = load >= capacity and "Full!" or tier and ("×%s in %d"):format(tier.times, tier.load - load)
  return {
    { text = pips(load, count), x = MIDDLE, y = BOTTOM, size = 32, color = palette.gold },
    action and {
      text = action, x = MIDDLE - aside, y = BOTTOM, size = 24, align = "right",
      color = is_resting and palette.muted or palette.cream,
    },
    outlook and { text = outlook, x = MIDDLE + aside, y = BOTTOM, size = 24, align = "left", color = palette.gold },
  }
end)

local function headline(text, y, size, color, opacity)
  return { text = text, x = MIDDLE, y = y, size = size, color = color, outline_color = palette.ink, opacity = opacity }
end

---@param lines (string|number)[]
---@return Snapshot
function hud.notes(lines)
  local items = {}
  for i = 1, #lines do
    local y = NOTES_BOTTOM - 32 * (#lines - i)
    items[i] = { text = lines[i], x = 26, y = y, align = "left", color = palette.cream, outline_color = palette.ink }
  end
  return items
end

---@return Snapshot
function hud.items()
  local wave, basket, in_draft = state.wave, state.basket, state.draft ~= nil
  local title_left, prompt = TITLE_SECONDS - wave.clock, not in_draft and lessons.prompt()
  return {
    points(state.score, state.streak),
    wave_and_time(wave.number, math.ceil(pace.seconds() - wave.clock - 1e-6), wave.slowed > 0, in_draft),
    lives(state.lives, basket.full_banks),
    owned_perks(table.concat(state.perks, " ")),
    load_gauge(#basket.load, bank.worth(), basket.capacity, basket.recharge > 0),
    title_left > 0 and headline("Wave " .. wave.number, 232, 68, palette.gold, 2 * title_left),
    title_left > 0 and headline(pace.numbers().title or "", 292, 32, palette.cream, 2 * title_left),
    prompt and headline(prompt, 390, 32, palette.cream, 4 * state.lesson.shown),
  }
end

return hud
