-- Score, wave and lives along the top, the load along the bottom, and prompts between them.
local bank = require "bank"
local lessons = require "lessons"
local modes = require "modes"
local pace = require "pace"
local palette = require "palette"
local perks = require "perks"
local score = require "score"
local tuning = require "tuning"

local hud = {}

local TOP, BOTTOM, MIDDLE = 34, 700, game.width / 2
local TITLE_SECONDS = 2.4
local BANK_KEY = game.binding("primary")

local HEARTS, LOST_HEARTS = {}, {}
for i = 1, 10 do
  HEARTS[i] = { sprite = "heart", x = game.width + 6 - 48 * i, y = TOP }
  LOST_HEARTS[i] = { sprite = "heart_lost", x = game.width + 6 - 48 * i, y = TOP }
end

local function pips(filled, count)
  return ("●"):rep(filled) .. ("○"):rep(count - filled)
end

local function lives()
  local items, lives_left = {}, state.lives
  for i = 1, math.min(math.max(tuning.lives, lives_left), #HEARTS) do
    items[i] = i <= lives_left and HEARTS[i] or LOST_HEARTS[i]
  end
  local needed = tuning.bank.full_banks_per_heart
  local earned = pips(math.min(state.basket.full_banks, needed), needed)
  table.insert(items, {
    text = earned, x = game.width - 22, y = TOP + 36, size = 28, align = "right", color = palette.red,
  })
  return items
end

local function owned_perks()
  local items, owned = {}, state.perks
  for i = 1, #owned do
    local perk = perks[owned[i]]
    items[i] = perk and { sprite = perk.icon, x = 4 + 34 * i, y = BOTTOM - 1, scale = 0.27 } or false
  end
  return items
end

local function wave_and_time()
  local wave, last = state.wave, modes.current().waves
  local seconds = math.max(math.ceil(tuning.wave.seconds - wave.clock - 1e-6), 0)
  local text = "Wave " .. wave.number .. (last and "/" .. last or "") .. "   "
  if state.draft then return { text = text .. "cleared", x = MIDDLE, y = TOP - 6, size = 28, color = palette.cream } end
  text = ("%s%d s"):format(text, seconds)
  if wave.slowed > 0 then text = text .. "   slowed" end
  return { text = text, x = MIDDLE, y = TOP - 6, size = 28, color = wave.slowed > 0 and palette.ice or palette.cream }
end

local function load_gauge()
  local basket = state.basket
  local load, capacity = #basket.load, math.min(basket.capacity, 24)
  local half = capacity * 9.7
  local _, tier = bank.multiplier()
  local action = basket.recharge > 0 and "Lid resting" or load > 0 and BANK_KEY .. " banks " .. bank.worth()
  local outlook = load >= basket.capacity and "Full!" or tier and ("×%s in %d"):format(tier.times, tier.load - load)
  return {
    { text = pips(math.min(load, capacity), capacity), x = MIDDLE, y = BOTTOM, size = 32, color = palette.gold },
    action and {
      text = action, x = MIDDLE - half - 16, y = BOTTOM, size = 24, align = "right",
      color = basket.recharge > 0 and palette.muted or palette.cream,
    },
    outlook and { text = outlook, x = MIDDLE + half + 16, y = BOTTOM, size = 24, align = "left", color = palette.gold },
  }
end

local function headline(text, y, size, color, opacity)
  return { text = text, x = MIDDLE, y = y, size = size, color = color, outline_color = palette.ink, opacity = opacity }
end

local function announcements()
  local left, prompt = TITLE_SECONDS - state.wave.clock, not state.draft and lessons.prompt()
  return {
    left > 0 and headline("Wave " .. state.wave.number, 232, 68, palette.gold, 2 * left),
    left > 0 and headline(pace.numbers().title, 292, 32, palette.cream, 2 * left),
    prompt and headline(prompt, 390, 32, palette.cream, 4 * state.lesson.shown),
  }
end

---@return Snapshot
function hud.items()
  local bonus = score.streak_bonus()
  return {
    { text = state.score, x = 24, y = TOP, size = 46, align = "left", color = palette.gold },
    bonus > 0 and {
      text = ("Streak %d   +%d"):format(state.streak, bonus),
      x = 26, y = TOP + 38, size = 22, align = "left", color = palette.cream, outline_color = palette.ink,
    },
    wave_and_time(),
    lives(),
    owned_perks(),
    load_gauge(),
    announcements(),
  }
end

return hud
