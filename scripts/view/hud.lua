-- Score, time and lives along the top; the load along the bottom.
local basket = require "basket"
local tuning = require "tuning"

local hud = {}

local CREAM, GOLD, FAINT, DIM = "#fff1d6", "#ffd04a", "#fff1d6a0", "#fff1d630"
local TOP, BOTTOM, MIDDLE = 36, 699, game.width / 2
local PIP_SPACING = 22

local function clock()
  local seconds = math.ceil(state.time_left)
  return ("%d:%02d"):format(math.floor(seconds / 60), seconds % 60)
end

local function hearts()
  local items = {}
  for i = 1, math.min(math.max(tuning.lives, state.lives), 10) do
    local color = i <= state.lives and "white" or "#00000070"
    items[i] = { sprite = "heart", x = game.width - 46 * i, y = TOP, scale = 0.95, color = color }
  end
  return items
end

-- One pip for each fruit that fits, filled for each that is in.
local function pips(left)
  local items = {}
  for i = 1, tuning.basket.capacity do
    local color = i <= #state.basket.load and GOLD or DIM
    items[i] = { shape = "circle", r = 8, x = left + (i - 0.5) * PIP_SPACING, y = BOTTOM, color = color }
  end
  return items
end

local function bank_hint()
  if state.basket.recharge > 0 then return ("Lid ready in %.1f"):format(state.basket.recharge) end
  if #state.basket.load == 0 then return "Arrows move, Shift dashes" end
  return "Space banks " .. basket.worth()
end

local function load_gauge()
  local half = tuning.basket.capacity * PIP_SPACING / 2
  local times, next_tier = basket.multiplier()
  local outlook = next_tier and ("×%s at %s"):format(next_tier.times, next_tier.load)
  return {
    { text = bank_hint(), x = MIDDLE - half - 16, y = BOTTOM, size = 22, align = "right", color = CREAM },
    pips(MIDDLE - half),
    { text = "×" .. times, x = MIDDLE + half + 14, y = BOTTOM, size = 30, align = "left", color = GOLD },
    outlook and { text = outlook, x = MIDDLE + half + 72, y = BOTTOM, size = 20, align = "left", color = FAINT },
  }
end

---@return Snapshot
function hud.items()
  return {
    { text = state.score, x = 28, y = TOP, size = 44, align = "left", color = GOLD },
    { text = clock(), x = MIDDLE, y = TOP - 8, size = 32, color = CREAM },
    hearts(),
    load_gauge(),
  }
end

return hud
