-- This file draws the draft: a card for each perk on offer, over a darkened field.
local draft = require "draft"
local palette = require "palette"
local perks = require "perks"
local timer = require "timer"
local tuning = require "tuning"

local view = {}

local MIDDLE = game.width / 2
local CARD_GAP = 24
local CARD_WIDTH = draft.CARD_SPACING - CARD_GAP
local CARD_HEIGHT = 300
local CARD_CORNER = 22
local COUNTDOWN_SECONDS = 100 -- The time that is left is only shown when it is less than this.

---Returns the sprite that stands for a perk.
---@param perk Perk
---@return string sprite
function view.icon_of(perk)
  return perk.icon or "golden"
end

local function card_style(is_marked)
  if is_marked then
    return { y = 372, border = 6, border_color = palette.gold, title_color = palette.gold }
  end
  return { y = 384, border = 2, border_color = palette.faint, title_color = palette.cream }
end

local function add_card(items, name, x, style)
  local perk = perks[name]
  local y = style.y
  local parts = {
    { shape = "rect", x = x, y = y, w = CARD_WIDTH, h = CARD_HEIGHT, corner = CARD_CORNER, color = palette.panel },
    {
      shape = "rect", x = x, y = y, w = CARD_WIDTH, h = CARD_HEIGHT, corner = CARD_CORNER,
      stroke = style.border, color = style.border_color,
    },
    { sprite = view.icon_of(perk), x = x, y = y - 68 },
    { text = perk.title or name, x = x, y = y + 26, size = 34, color = style.title_color },
    { text = perk.text or "", x = x, y = y + 88, size = 22, font = "regular", color = palette.cream },
  }
  for _, part in ipairs(parts) do
    table.insert(items, part)
  end
end

local function hint(age)
  local controls = ("Choose with %s      Take it with %s"):format(game.binding("x"), game.binding("primary"))
  local seconds_left = tuning.draft.seconds - age
  if seconds_left >= COUNTDOWN_SECONDS then return controls end
  return ("%s      %d s"):format(controls, math.max(math.ceil(seconds_left), 0))
end

---Returns the items of the draft. Call it only while the draft is open.
---@return Snapshot
function view.items()
  local self = state.draft --[[@as Draft]]
  local items = {
    -- This is larger than the field, so that a screen shake shows no edge.
    { shape = "rect", x = MIDDLE, y = game.height / 2, w = 2 * game.width, h = 2 * game.height, color = "#1a0c2288" },
    { text = "Pick a perk", x = MIDDLE, y = 160, size = 54, color = palette.gold, outline_color = palette.ink },
    { text = hint(self.age), x = MIDDLE, y = 566, size = 24, color = palette.cream, outline_color = palette.ink },
  }
  for i, name in ipairs(self.offers) do
    if perks[name] then add_card(items, name, draft.card_x(i), card_style(i == self.marked)) end
  end

  -- The draft fades in during the moment in which it ignores input.
  local opacity = 1 - timer.share(self.deaf, tuning.draft.deaf_seconds)
  for _, item in ipairs(items) do
    item.opacity = opacity
  end
  return items
end

return view
