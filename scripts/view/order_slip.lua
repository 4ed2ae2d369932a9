-- This file draws the card of the order that is open, in the top bar.
local look = require "look"
local numerals = require "numerals"
local orders = require "season.orders"
local palette = require "palette"
local parts = require "view.hud_parts"
local tuning = require "tuning"

local order_slip = {}

-- The card keeps to the right of the host's pause button, which a player with a mouse sees from x = 936 to 984.
local LEFT, WIDTH, Y, HEIGHT = 992, 280, 33, 58
local RIGHT = LEFT + WIDTH
local TIME_BAR = { left = LEFT + 10, y = 56, width = WIDTH - 20, height = 4 }
local PICTURE = { x = LEFT + 31, spread = 30, scale = 0.62, max_kinds = 4 }
local TEXT_X = LEFT + 64
local PAY_WIDTH = 74
local TIME_STEPS = 4 -- The time bar moves this many times a second.
local HURRY_SECONDS = 4

local STYLES = {
  open = { paper = "#f6e3bd", note = "", note_color = palette.ink },
  met = { paper = "#d4ef9a", note = "Bank it now", note_color = "#23561c", sign = "season_yes" },
  spoilt = { paper = "#b9a5a8", note = "Not this load", note_color = "#6e1420", sign = "season_no" },
}

local function picture(kind_names)
  local count = math.min(#kind_names, PICTURE.max_kinds)
  if count == 0 then return { sprite = "season_order", x = PICTURE.x, y = Y - 3, scale = 0.9 } end
  local items = {}
  for i = 1, count do
    local offset = count > 1 and PICTURE.spread * ((i - 1) / (count - 1) - 0.5) or 0
    items[i] = look({ x = PICTURE.x + offset, y = Y - 3 }, kind_names[i], PICTURE.scale)
  end
  return items
end

local function ink(text, x, y, size, color, align)
  return { text = text, x = x, y = y, size = size, color = color, align = align }
end

local function card(name, points, status)
  local order, style = orders[name], STYLES[status]
  local text = order.text:gsub("%s+", " ")
  return {
    { shape = "rect", x = LEFT + WIDTH / 2, y = Y, w = WIDTH + 6, h = HEIGHT + 6, corner = 11, color = palette.ink },
    { shape = "rect", x = LEFT + WIDTH / 2, y = Y, w = WIDTH, h = HEIGHT, corner = 8, color = style.paper },
    picture(order.picture or {}),
    parts.fitted(ink(text, TEXT_X, 19, 19, palette.ink, "left"), RIGHT - TEXT_X - 10),
    parts.fitted(ink("+" .. numerals.whole(points), TEXT_X, 41, 18, "#8a4a10", "left"), PAY_WIDTH),
    ink(style.note, RIGHT - 35, 41, 16, style.note_color, "right"),
    style.sign and { sprite = style.sign, x = RIGHT - 21, y = 41, scale = 0.75 },
  }
end

local function time_bar(seconds_left)
  local color = seconds_left <= HURRY_SECONDS and palette.alarm or palette.ink
  return parts.bar(TIME_BAR, seconds_left / tuning.season_mode.orders.seconds, color)
end

---Returns the items of the card, or false if no order is open.
---@return Snapshot|false
function order_slip.items()
  local order = state.season_mode.order
  if not (order and orders[order.name]) then return false end
  return {
    game.cached(card, order.name, order.points, state.effects.order_status),
    game.cached(time_bar, math.ceil(order.seconds_left * TIME_STEPS) / TIME_STEPS),
  }
end

return order_slip
