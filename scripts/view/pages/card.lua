-- This file draws a card, as the draft, the market, the almanac and the choice of a basket use it.
local build = require "build"
local families = require "families"
local palette = require "palette"
local parts = require "view.pages.parts"
local tuning = require "tuning"
local words = require "view.pages.words"

local colors = parts.colors

local card = {}

---@class Card
---@field color Color That of the window behind its picture.
---@field picture Snapshot|Item It is centred on 0, 0, and is about 100 units high.
---@field title string
---@field text? string
---@field left? string Words for the top left corner.
---@field right? string Words for the top right corner.
---@field note? string A line under the text.
---@field is_gilt? boolean A rare card is printed on gold.
---@field foot? Snapshot It is centred on 0, 0, and is about 30 units high.

local BORDER = 8
local WINDOW_HEIGHT = 124
local FOOT_HEIGHT = 42
local NOTE_HEIGHT = 24
local RARITIES = { common = "Common", uncommon = "Uncommon", rare = "Rare" }
local NO_FAMILY_COLOR = "#d9b8c4"

---Returns the sprite that stands for a perk or a graft.
---@param perk { icon: string? }
---@return string sprite
function card.icon_of(perk)
  return perk.icon or "golden"
end

---Returns the family of a name. One that a mod's perk has made up gets a plain sign and colour.
---@param name string
---@return Family
function card.family(name)
  local found = {}
  for _, family in ipairs(families) do
    if family.name == name then found = family end
  end
  local title = found.title or tostring(name)
  return { name = name, title = title, sign = found.sign or "•", color = found.color or NO_FAMILY_COLOR }
end

---Returns the smallest set that has at least so many perks, or nil if there is none.
---@param size integer
---@return { perks: integer, factor: number }? set
function card.set_from(size)
  for _, set in ipairs(tuning.perk_sets) do
    if set.perks >= size then return set end
  end
end

---Says what one more perk would do for a family's set.
---@param family_name string
---@return string? note
function card.set_note(family_name)
  local size = (build.family_sizes()[family_name] or 0) + 1
  local set = card.set_from(size)
  if not set then return nil end
  local dots = ("●"):rep(size) .. ("○"):rep(set.perks - size)
  if size == set.perks then return ("%s  Makes a set: ×%g!"):format(dots, set.factor) end
  return ("%s  %d of %d for ×%g"):format(dots, size, set.perks, set.factor)
end

---Returns the card of a perk.
---@param perk Perk
---@param name string
---@return Card
function card.of_perk(perk, name)
  local family = perk.family and card.family(perk.family)
  return {
    color = family and family.color or NO_FAMILY_COLOR,
    picture = parts.icon(card.icon_of(perk), 0, 0, 92),
    title = perk.title or name,
    text = perk.text,
    left = family and family.sign .. " " .. family.title or "Perk",
    right = RARITIES[perk.rarity] or RARITIES.common,
    is_gilt = perk.rarity == "rare",
  }
end

---Returns the card of a graft.
---@param graft Graft
---@param name string
---@return Card
function card.of_graft(graft, name)
  local picture = parts.icon(card.icon_of(graft), 0, 0, 92)
  return { color = "#7fd0a0", picture = picture, title = graft.title or name, text = graft.text, left = "Graft" }
end

local function window(self, w, top)
  local width, y = w - 2 * BORDER, top + BORDER + WINDOW_HEIGHT / 2
  local shade = parts.box(0, y, width, WINDOW_HEIGHT, "#2b143000", "#2b143078")
  local function corner(text, side, align, share)
    local style = { size = 15, width = width * share - 10, align = align, color = palette.ink }
    return text and words.line(text, side * (width / 2 - 8), top + BORDER + 13, style)
  end
  return {
    parts.box(0, y, width, WINDOW_HEIGHT, self.color),
    shade,
    { shape = "circle", x = 0, y = y + 10, r = 51, color = "#fff6e238" },
    parts.at(0, y + 10, { self.picture }),
    corner(self.left, -1, "left", self.right and 0.46 or 1),
    corner(self.right, 1, "right", 0.54),
  }
end

---Returns the items of a card, centred on 0, 0.
---@param self Card
---@param w number
---@param h number
---@return Snapshot
function card.items(self, w, h)
  local width = w - 3 * BORDER
  local title_y = -h / 2 + BORDER + WINDOW_HEIGHT + 22
  local note_bottom = h / 2 - (self.foot and FOOT_HEIGHT or BORDER)
  local text_top, text_bottom = title_y + 16, note_bottom - (self.note and NOTE_HEIGHT or 0)
  local text_style = { size = w > 260 and 21 or 17, width = width, height = text_bottom - text_top }
  text_style.color = colors.paper_text
  local note_style = { size = w > 260 and 18 or 16, width = width, color = colors.wine }
  return {
    parts.box(0, 7, w + 4, h, colors.shadow),
    parts.box(0, 0, w, h, colors.paper, self.is_gilt and colors.gilt or colors.paper_bottom),
    window(self, w, -h / 2),
    words.line(self.title, 0, title_y, { size = 26, width = width, color = palette.ink }),
    words.block(self.text, 0, (text_top + text_bottom) / 2, text_style),
    self.note and words.line(self.note, 0, note_bottom - NOTE_HEIGHT / 2 - 2, note_style),
    self.foot and parts.at(0, h / 2 - FOOT_HEIGHT / 2 - 3, self.foot),
  }
end

---Returns a foot for a card: a dark strip with some words.
---@param text string
---@param w number The card's width.
---@param color? Color
---@return Snapshot
function card.strip(text, w, color)
  return {
    parts.box(0, 0, w - 2 * BORDER, 32, palette.ink),
    words.line(text, 0, 0, { size = 18, width = w - 4 * BORDER, color = color }),
  }
end

return card
