-- The cards of the draft.
local draft = require "draft"
local palette = require "palette"
local perks = require "perks"
local tuning = require "tuning"

local view = {}

local MIDDLE = game.width / 2
local CARD_WIDTH, CARD_HEIGHT = draft.CARD_SPACING - 24, 300

local function card(perk, x, is_marked, opacity)
  local y = is_marked and 372 or 384
  return {
    { shape = "rect", x = x, y = y, w = CARD_WIDTH, h = CARD_HEIGHT, corner = 22, color = palette.panel, opacity = opacity },
    is_marked and {
      shape = "rect", x = x, y = y, w = CARD_WIDTH, h = CARD_HEIGHT, corner = 22, stroke = 5,
      color = palette.gold, opacity = opacity,
    },
    { sprite = perk.icon, x = x, y = y - 68, opacity = opacity },
    { text = perk.title, x = x, y = y + 26, size = 34, color = is_marked and palette.gold or palette.cream, opacity = opacity },
    { text = perk.text, x = x, y = y + 88, size = 22, font = "regular", color = palette.cream, opacity = opacity },
  }
end

---@return Snapshot
function view.items()
  local self = state.draft --[[@as Draft]]
  local opacity = (tuning.draft.seconds - self.left) / tuning.draft.deaf_seconds
  local hint = ("%s chooses      %s takes it      %d s"):format(
    game.binding("x"), game.binding("primary"), math.ceil(self.left))
  local items = {
    { shape = "rect", x = MIDDLE, y = game.height / 2, w = 2 * game.width, h = 2 * game.height, color = "#1a0c2288", opacity = opacity },
    { text = "Pick a perk", x = MIDDLE, y = 160, size = 54, color = palette.gold, outline_color = palette.ink, opacity = opacity },
    { text = hint, x = MIDDLE, y = 570, size = 24, color = palette.cream, outline_color = palette.ink, opacity = opacity },
  }
  for i, name in ipairs(self.offers) do
    table.insert(items, perks[name] and card(perks[name], draft.card_x(i), i == self.marked, opacity) or false)
  end
  return items
end

return view
