-- The cards of the draft.
local draft = require "draft"
local palette = require "palette"
local perks = require "perks"
local timer = require "timer"
local tuning = require "tuning"

local view = {}

local MIDDLE = game.width / 2
local CARD_WIDTH, CARD_HEIGHT = draft.CARD_SPACING - 24, 300

local function card(name, x, is_marked)
  local perk = perks[name]
  local y, ink = is_marked and 372 or 384, is_marked and palette.gold or palette.cream
  return {
    { shape = "rect", x = x, y = y, w = CARD_WIDTH, h = CARD_HEIGHT, corner = 22, color = palette.panel },
    {
      shape = "rect", x = x, y = y, w = CARD_WIDTH, h = CARD_HEIGHT, corner = 22,
      stroke = is_marked and 6 or 2, color = is_marked and palette.gold or palette.faint,
    },
    { sprite = perk.icon or "golden", x = x, y = y - 68 },
    { text = perk.title or name, x = x, y = y + 26, size = 34, color = ink },
    { text = perk.text or "", x = x, y = y + 88, size = 22, font = "regular", color = palette.cream },
  }
end

---@return Snapshot
function view.items()
  local self = state.draft --[[@as Draft]]
  local hint = ("Choose with %s      Take it with %s"):format(game.binding("x"), game.binding("primary"))
  local left = tuning.draft.seconds - self.age
  if left < 100 then hint = ("%s      %d s"):format(hint, math.max(math.ceil(left), 0)) end
  local items = {
    { shape = "rect", x = MIDDLE, y = game.height / 2, w = 2 * game.width, h = 2 * game.height, color = "#1a0c2288" },
    { text = "Pick a perk", x = MIDDLE, y = 160, size = 54, color = palette.gold, outline_color = palette.ink },
    { text = hint, x = MIDDLE, y = 566, size = 24, color = palette.cream, outline_color = palette.ink },
  }
  for i, name in ipairs(self.offers) do
    for _, part in ipairs(perks[name] and card(name, draft.card_x(i), i == self.marked) or {}) do
      table.insert(items, part)
    end
  end
  for _, item in ipairs(items) do
    item.opacity = 1 - timer.share(self.deaf, tuning.draft.deaf_seconds)
  end
  return items
end

return view
