-- These are the small pieces that the parts of the HUD are made of.
local palette = require "palette"

local parts = {}

---Returns a row of dots, such as "●●○".
---@param filled number
---@param count number
---@return string
function parts.dots(filled, count)
  return string.rep("●", math.min(filled, count)) .. string.rep("○", count - filled)
end

---Returns a text with a dark outline, so that it can be read against any sky.
---@param text string
---@param x number
---@param y number
---@param size number
---@param color Color
---@param align? "left"|"right"
---@return Item
function parts.label(text, x, y, size, color, align)
  return { text = text, x = x, y = y, size = size, color = color, align = align, outline_color = palette.ink }
end

---Makes a text item smaller if it is wider than `width`, and returns it.
---@param item table
---@param width number
---@return Item
function parts.fitted(item, width)
  local natural_width = game.measure(item.text, { size = item.size })
  if natural_width > width then item.size = item.size * width / natural_width end
  return item
end

---Returns a bar with round ends that is filled from the left up to a share of its width, or false if that is nothing.
---@param area { left: number, y: number, width: number, height: number }
---@param share number
---@param color Color
---@return Item|false
function parts.bar(area, share, color)
  local width = area.width * math.min(share, 1)
  return width >= 1 and {
    shape = "rect", x = area.left + width / 2, y = area.y, w = width, h = area.height,
    corner = math.min(area.height, width) / 2, color = color,
  }
end

return parts
