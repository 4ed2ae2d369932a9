-- This file draws each player's load along the bottom: what banking would pay, and how full the basket is.
local bank = require "bank"
local memo = require "view.memo"
local numerals = require "numerals"
local palette = require "palette"
local parts = require "view.hud_parts"

local load_gauge = {}

local Y = 699
local MIDDLE = game.width / 2
local MAX_DOTS = 12
local DOT_WIDTH = 17 -- A dot is this wide in the font.
local PAIR = { x = { 345, 735 }, text_width = 270 }

local BANK_KEY = game.binding("primary")

local function offer(key, size, points, status)
  if status == "pouring" then return "Pouring " .. numerals.whole(points), palette.gold end
  if status == "resting" then return "Lid resting", palette.muted end
  if size == 0 then return "Empty", palette.muted end
  return key .. " banks " .. numerals.whole(points), palette.cream
end

local function next_step(size, capacity)
  if size > capacity then return ("+%d in the heap"):format(size - capacity) end
  if size == capacity then return "Full: more makes a heap" end
  local _, tier = bank.multiplier()
  return tier and tier.load <= capacity and ("×%s in %d"):format(tier.times, tier.load - size) or ""
end

-- There is a dot for each fruit that fits inside. What banking would pay is on the left, and the heap on the right.
local alone = memo(function(size, points, capacity, status)
  local count = math.min(capacity, MAX_DOTS)
  local offset = count * DOT_WIDTH / 2 + 16
  local text, color = offer(BANK_KEY, size, points, status)
  return {
    parts.label(text, MIDDLE - offset, Y, 22, color, "right"),
    parts.label(parts.dots(math.floor(size * count / math.max(capacity, 1)), count), MIDDLE, Y, 28, palette.gold),
    parts.label(next_step(size, capacity), MIDDLE + offset, Y, 22, palette.gold, "left"),
  }
end)

local function one_of_two(player)
  local x = PAIR.x[player]
  return memo(function(size, points, capacity, status)
    local text, color = offer(game.binding("primary", player), size, points, status)
    local count = size > capacity and ("%d+%d"):format(capacity, size - capacity) or ("%d/%d"):format(size, capacity)
    return {
      { sprite = "season_player_" .. player, x = x, y = Y },
      parts.label(count, x + 54, Y, 22, palette.gold),
      parts.fitted(parts.label(text, x + 92, Y, 22, color, "left"), PAIR.text_width),
    }
  end)
end

local of_player = { one_of_two(1), one_of_two(2) }

local invitation = memo(function()
  return {
    { sprite = "season_player_2", x = PAIR.x[2], y = Y },
    parts.label("Player 2: " .. game.binding("primary", 2) .. " joins", PAIR.x[2] + 26, Y, 22, palette.ice, "left"),
  }
end)

local function items_of(gauge, basket)
  local status = basket.heap.poured and "pouring" or basket.recharge > 0 and "resting"
  return gauge(#basket.load, basket.quote.points, basket.capacity, status)
end

---Returns the items of the gauges.
---@param is_for_two boolean Whether the mode has room for a second player.
---@return Snapshot
function load_gauge.items(is_for_two)
  if not is_for_two then return items_of(alone, state.basket) end
  local other = state.other_basket
  return { items_of(of_player[1], state.basket), other and items_of(of_player[2], other) or invitation() }
end

return load_gauge
