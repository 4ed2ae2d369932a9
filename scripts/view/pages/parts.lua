-- These are the small things that pages are made of. Those that take no place are centred on 0, 0.
local maths = require "maths"
local palette = require "palette"
local words = require "view.pages.words"

local parts = {}

---These colours are used only on pages.
parts.colors = {
  veil = "#1a0c22a0",
  veil_bottom = "#1a0c22",
  board = "#33193c",
  board_bottom = "#26122e",
  well = "#1b0c22",
  edge = "#fff1d630",
  shadow = "#0d051270",
  paper = "#fff6e2",
  paper_bottom = "#f3dcb4",
  gilt = "#ffd558",
  paper_text = "#4a2c48",
  paper_note = "#80525c",
  button = "#5c3568",
  button_bottom = "#462552",
  amber = "#f5a32e",
  wine = "#a82f3c",
  leaf = "#4c9a48",
  leaf_bottom = "#2c7040",
  mint = "#b6e88a",
}
local colors = parts.colors

local ICON_SIZE = 120 -- The icon of a perk, a graft or a boss is this wide at scale 1.
local EMBLEM_SIZE = 48 -- So is a heart, a coin or a lock.
local OTHER_SIZES = { season_feat = 100 }
local CORNER = 14
local HINT_GAP = "     ·     "

---Darkens the field. It is larger than that, so that a screen shake shows no edge.
---@type Item
parts.VEIL = {
  shape = "rect", x = game.width / 2, y = game.height / 2, w = 2 * game.width, h = 2 * game.height,
  color = colors.veil, bottom_color = colors.veil_bottom,
}

---Returns some items as one, with their 0, 0 at a place.
---@param x number
---@param y number
---@param items Snapshot
---@param scale? number
---@return Item
function parts.at(x, y, items, scale)
  return { shape = "group", camera = false, x = x, y = y, scale = scale, items = items }
end

---Returns a rectangle with round corners.
---@return Item
function parts.box(x, y, w, h, color, bottom_color)
  local corner = math.min(CORNER, w / 2, h / 2)
  return { shape = "rect", x = x, y = y, w = w, h = h, corner = corner, color = color, bottom_color = bottom_color }
end

---Returns the outline of a box.
---@return Item
function parts.outline(x, y, w, h, stroke, color)
  local item = parts.box(x, y, w, h, color)
  item.stroke = stroke
  return item
end

---Returns a dark board to put things on.
---@return Snapshot
function parts.panel(x, y, w, h)
  return { parts.box(x, y, w, h, colors.board, colors.board_bottom), parts.outline(x, y, w, h, 2, colors.edge) }
end

---Returns the ring that shows which button is marked.
---@return Item
function parts.mark(w, h)
  return { shape = "rect", x = 0, y = 0, w = w + 14, h = h + 14, corner = CORNER + 7, stroke = 4, color = palette.gold }
end

---Returns the icon of a perk, a graft or a boss, so many units wide.
---@return Item
function parts.icon(sprite, x, y, size)
  return { sprite = sprite, x = x, y = y, scale = size / ICON_SIZE }
end

---Returns a small sign, such as a heart or a coin, so many units wide.
---@return Item
function parts.emblem(sprite, x, y, size)
  return { sprite = sprite, x = x, y = y, scale = size / (OTHER_SIZES[sprite] or EMBLEM_SIZE) }
end

---Returns the small heading of a part of a panel.
---@return Item
function parts.heading(text, x, y, width, align)
  return words.line(text, x, y, { size = 16, width = width, align = align, color = palette.muted })
end

---Returns a page's large title.
---@return Item
function parts.title(text, x, y, width)
  return words.line(text, x, y, { size = 46, width = width, color = palette.gold, outline_color = palette.ink })
end

-- With two players, it names the key of each.
local function key_for(control)
  local has_second = state.other_basket and input.players and input.players[2]
  return game.binding(control) .. (has_second and " or " .. game.binding(control, 2) or "")
end

---Returns the line that says what the keys do. A key's name cannot be measured, so it is not fitted.
---@param y number
---@param first? string What the primary button does, such as "buys it".
---@param second? string What the secondary button does.
---@return Item
function parts.hint(y, first, second)
  -- The mouse stands for both directions.
  local text = "Choose with " .. game.binding("x") .. (input.pointer.active and "" or "  " .. game.binding("y"))
  if first then text = text .. HINT_GAP .. key_for("primary") .. " " .. first end
  if second then text = text .. HINT_GAP .. key_for("secondary") .. " " .. second end
  return { text = text, x = game.width / 2, y = y, size = 19, color = palette.cream, outline_color = palette.ink }
end

---Returns a coin and a sum, centred together.
---@param points number
---@param style Style
---@return Snapshot
function parts.money(points, x, y, style)
  local sum = words.line(words.number(points), x, y, style)
  local coin_size = sum.size * 1.1
  local width = game.measure(sum.text, sum)
  sum.x = x + coin_size * 0.6
  return { parts.emblem("season_coin", x - width / 2 - coin_size * 0.05, y, coin_size), sum }
end

---Returns a bar that is filled as far as `reached` is towards `goal`, with both numbers on it.
---@return Snapshot
function parts.bar(x, y, w, reached, goal)
  local height = 22
  local share = reached >= goal and 1 or maths.clamp(reached / goal, 0, 1)
  local filled = math.max(w * share, height)
  local label = words.number(reached) .. " / " .. words.number(goal)
  return {
    parts.box(x, y, w + 4, height + 4, colors.well),
    share > 0 and parts.box(x - (w - filled) / 2, y, filled, height, colors.leaf, colors.leaf_bottom),
    parts.outline(x, y, w + 4, height + 4, 1.5, colors.edge),
    words.line(label, x, y, { size = 16, width = w - 10, color = "white" }),
  }
end

---@class ButtonLook
---@field text string
---@field emblem? string
---@field price? number
---@field is_main? boolean The button that leads onwards is golden.
---@field is_off? boolean

---Returns the face of a plain button.
---@param button Button
---@param look ButtonLook
---@return Snapshot
function parts.button(button, look)
  local w, h = button.w, button.h
  local top, bottom, ink = colors.button, colors.button_bottom, palette.cream
  if look.is_main then top, bottom, ink = palette.gold, colors.amber, palette.ink end
  if look.is_off then top, bottom, ink = colors.board, colors.board_bottom, palette.muted end

  local left = look.emblem and 48 or 10
  local right = look.price and 150 or 10
  local style = { size = 24, width = w - left - right, color = ink }
  local label = words.line(look.text, (left - right) / 2, 0, style)
  if look.price then label.x, label.align = -w / 2 + left + 8, "left" end
  local price_style = { size = 22, width = 110, color = look.is_off and palette.muted or palette.gold }
  return {
    parts.box(0, 4, w, h, colors.shadow),
    parts.box(0, 0, w, h, top, bottom),
    parts.outline(0, 0, w, h, 2, colors.edge),
    look.emblem and parts.emblem(look.emblem, -w / 2 + 30, 0, 32),
    label,
    look.price and parts.money(look.price, w / 2 - 76, 0, price_style),
  }
end

return parts
