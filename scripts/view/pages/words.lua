-- These functions make text items that stay within their room, whatever a mod has written.
local numerals = require "numerals"
local palette = require "palette"

local words = {}

---@class Style
---@field size number The text is made smaller if it does not fit, and is cut short if that is not enough.
---@field width? number
---@field height? number
---@field align? "left"|"center"|"right"
---@field color? Color
---@field font? string
---@field outline_color? Color

local MIN_SIZE = 14
local LINE_HEIGHT = 1.3 -- This is in font sizes.
local MAX_BYTES = 600 -- No room on a page holds more than this.

-- A character may be several bytes long, so this drops a whole one.
local function without_last_character(text)
  return (text:gsub("[^\128-\191]?[\128-\191]*$", "", 1))
end

local function as_text(value)
  local text = tostring(value or "")
  if #text <= MAX_BYTES then return text end
  return without_last_character(text:sub(1, MAX_BYTES))
end

local function item(text, x, y, size, style)
  return {
    text = text, x = x, y = y, size = size, align = style.align, font = style.font,
    color = style.color or palette.cream, outline_color = style.outline_color,
  }
end

local function cut_to_width(text, width, options)
  local first_line = game.wrap(text, math.max(width - options.size, 1), options):match("[^\n]*")
  return first_line .. "…"
end

---Returns a whole number with commas, such as "12,500". A huge one gets an exponent.
words.number = numerals.whole

---Returns one line of text.
---@param value any
---@param x number
---@param y number
---@param style Style
---@return Item
function words.line(value, x, y, style)
  local text = as_text(value):gsub("\n", " ")
  local width = style.width and game.measure(text, { size = style.size, font = style.font })
  if not width or width <= style.width then return item(text, x, y, style.size, style) end

  local size = math.floor(style.size * style.width / width)
  if size >= MIN_SIZE then return item(text, x, y, size, style) end
  return item(cut_to_width(text, style.width, { size = MIN_SIZE, font = style.font }), x, y, MIN_SIZE, style)
end

local function wrap_to_fit(text, style, font)
  local _, breaks = text:gsub("\n", "")
  local flowing = text:gsub("\n", " ")
  for size = style.size, MIN_SIZE, -1 do
    local options = { size = size, font = font }
    local room = math.floor(style.height / (size * LINE_HEIGHT))
    -- The writer's own line breaks are kept if each line fits as it is.
    local wrapped, lines = game.wrap(text, style.width, options)
    if lines > breaks + 1 or lines > room then wrapped, lines = game.wrap(flowing, style.width, options) end
    if lines <= room then return wrapped, size end
  end

  local options = { size = MIN_SIZE, font = font }
  local room = math.max(math.floor(style.height / (MIN_SIZE * LINE_HEIGHT)), 1)
  local wrapped = game.wrap(flowing, style.width - MIN_SIZE, options)
  return wrapped:match("[^\n]*" .. ("\n?[^\n]*"):rep(room - 1)) .. "…", MIN_SIZE
end

---Returns a text that is wrapped to fit the style's `width` and `height`. Its `y` is its middle.
---@param value any
---@param x number
---@param y number
---@param style Style
---@return Item
function words.block(value, x, y, style)
  local font = style.font or "regular"
  local text, size = wrap_to_fit(as_text(value), style, font)
  local block = item(text, x, y, size, style)
  block.font = font
  return block
end

return words
