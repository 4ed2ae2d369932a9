-- This file draws the draft: a card for each perk on offer, over a darkened field.
local card = require "view.pages.card"
local draft = require "draft"
local motion = require "view.pages.motion"
local palette = require "palette"
local parts = require "view.pages.parts"
local perks = require "perks"
local tuning = require "tuning"
local words = require "view.pages.words"

local view = {}

local MIDDLE = game.width / 2
local CARD = { y = 372, w = 276, h = 276, scale = 1.12, lift = 12 }
local DEAL_GAP_SECONDS = 0.07
local FADE_SECONDS = 0.25
local COUNTDOWN_SECONDS = 100 -- The time that is left is only shown when it is less than this.

local BACKGROUND = {
  -- This is larger than the field, so that a screen shake shows no edge.
  { shape = "rect", x = MIDDLE, y = game.height / 2, w = 2 * game.width, h = 2 * game.height, color = "#1a0c2288" },
  { text = "Pick a perk", x = MIDDLE, y = 152, size = 54, color = palette.gold, outline_color = palette.ink },
}

---Returns the sprite that stands for a perk.
---@type fun(perk: Perk): string
view.icon_of = card.icon_of

local function placed_card(index, name, is_marked)
  local perk = perks[name]
  local face = card.of_perk(perk, name)
  face.note = perk.family and card.set_note(perk.family)
  face.right, face.is_gilt = nil, nil -- Rarity means nothing in a draft.
  local items = { card.items(face, CARD.w, CARD.h), is_marked and parts.mark(CARD.w, CARD.h) }
  return parts.at(draft.card_x(index), CARD.y - (is_marked and CARD.lift or 0), items, CARD.scale)
end

local function cards(marked)
  local groups = {}
  for i, name in ipairs(state.draft.offers) do
    if perks[name] then table.insert(groups, placed_card(i, name, i == marked)) end
  end
  return groups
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
  local keys = words.line(hint(self.age), MIDDLE, 566, { size = 24, outline_color = palette.ink })
  local items = { motion.fade_in({ BACKGROUND, keys }, self.age / FADE_SECONDS) }
  for i, group in ipairs(game.cached(cards, self.marked)) do
    table.insert(items, motion.play(group, motion.DEAL, self.age - i * DEAL_GAP_SECONDS))
  end
  return items
end

return view
