-- This file draws each player's load along the bottom: what banking would pay, and how full the basket is.
local bank = require "bank"
local modes = require "modes"
local numerals = require "numerals"
local palette = require "palette"
local parts = require "view.hud_parts"

local load_gauge = {}

local Y = 699
local MIDDLE = game.width / 2
local MAX_DOTS = 12
local DOT_WIDTH = 17 -- A dot is this wide in the font.
local PAIR = { x = { 345, 735 }, text_width = 270 }

local function offer(basket, status)
  local points = numerals.whole(basket.quote.points)
  if status == "pouring" then return "Pouring " .. points, palette.gold end
  if status == "resting" then return "Lid resting", palette.muted end
  if #basket.load == 0 then return "Empty", palette.muted end
  return game.binding("primary", basket.player) .. " banks " .. points, palette.cream
end

local function next_step(size, capacity)
  if size > capacity then return ("+%d in the heap"):format(size - capacity) end
  if size == capacity then return "Full: more makes a heap" end
  local _, tier = bank.multiplier()
  return tier and tier.load <= capacity and ("×%s in %d"):format(tier.times, tier.load - size) or ""
end

-- There is a dot for each fruit that fits inside. What banking would pay is on the left, and the heap on the right.
local function alone(basket, status)
  local size, capacity = #basket.load, basket.capacity
  local count = math.min(capacity, MAX_DOTS)
  local offset = count * DOT_WIDTH / 2 + 16
  local text, color = offer(basket, status)
  return {
    parts.label(text, MIDDLE - offset, Y, 22, color, "right"),
    parts.label(parts.dots(math.floor(size * count / math.max(capacity, 1)), count), MIDDLE, Y, 28, palette.gold),
    parts.label(next_step(size, capacity), MIDDLE + offset, Y, 22, palette.gold, "left"),
  }
end

local function one_of_two(basket, status)
  local size, capacity = #basket.load, basket.capacity
  local x = PAIR.x[basket.player]
  local text, color = offer(basket, status)
  local count = size > capacity and ("%d+%d"):format(capacity, size - capacity) or ("%d/%d"):format(size, capacity)
  return {
    { sprite = "season_player_" .. basket.player, x = x, y = Y },
    parts.label(count, x + 54, Y, 22, palette.gold),
    parts.fitted(parts.label(text, x + 92, Y, 22, color, "left"), PAIR.text_width),
  }
end

local function invitation()
  return {
    { sprite = "season_player_2", x = PAIR.x[2], y = Y },
    parts.label("Player 2: " .. game.binding("primary", 2) .. " joins", PAIR.x[2] + 26, Y, 22, palette.ice, "left"),
  }
end

-- The gauge is given a word for the two timers, so that it is not built again at each of their ticks.
local function items_of(gauge, basket)
  local status = basket.heap.poured and "pouring" or basket.recharge > 0 and "resting"
  return game.cached(gauge, basket, status)
end

---Returns the items of the gauges.
---@return Snapshot
function load_gauge.items()
  if modes.current().players ~= 2 then return items_of(alone, state.basket) end
  local other = state.other_basket
  return { items_of(one_of_two, state.basket), other and items_of(one_of_two, other) or game.cached(invitation) }
end

return load_gauge
