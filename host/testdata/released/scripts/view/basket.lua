-- The basket, with its load piled in it.
local bank = require "bank"
local look = require "look"
local memo = require "view.memo"
local palette = require "palette"
local timer = require "timer"
local tuning = require "tuning"

local view = {}

local SPRITE_WIDTH = 132
local SNAP_SECONDS = 0.07

-- The pile's items are made once. Each row is one fruit narrower than the one below it, down to three.
local PILE = {}
for row = 0, 19 do
  local width = math.max(5 - row, 3)
  for column = 1, width do
    local aside, up = (column - (width + 1) / 2) * 23, 11 + row * 17
    table.insert(PILE, { aside = aside, up = up, angle = 0.4 * math.sin(#PILE * 2.4) })
  end
end

local top_first = memo(function(count)
  local items = {}
  for i = count, 1, -1 do
    table.insert(items, PILE[i])
  end
  return items
end)

-- Every part has the basket's previous position too, so that they all glide together.
local function pile(basket, y)
  local load, x, prev_x = basket.load, basket.x, basket.prev_x
  local count = math.min(#load, #PILE)
  for i = 1, count do
    local item, kind = PILE[i], load[i].kind
    if item.kind ~= kind then
      item.kind = kind
      look(item, kind, 0.62)
    end
    item.x, item.prev_x, item.y = x + item.aside, prev_x + item.aside, y - item.up
  end
  return top_first(count)
end

local function lid(basket, width, y)
  local falling = math.max(1 - (tuning.bank.shut_seconds - basket.shut) / SNAP_SECONDS, 0)
  return {
    sprite = "lid", x = basket.x, prev_x = basket.prev_x, y = y - 22 - 30 * falling,
    angle = -0.5 * falling, stretch_x = width,
  }
end

local function badge(basket, times)
  local x, prev_x, y = basket.x, basket.prev_x, basket.y + 34
  local ink = basket.recharge == 0 and palette.gold or palette.muted
  return {
    { shape = "rect", x = x, prev_x = prev_x, y = y, w = 54, h = 32, corner = 12, color = palette.ink },
    { text = "×" .. times, x = x, prev_x = prev_x, y = y, size = 28, color = ink },
  }
end

---@return Snapshot
function view.items()
  local basket = state.basket
  local x, prev_x = basket.x, basket.prev_x
  local squash = 0.16 * timer.share(state.effects.squash, tuning.effects.squash_seconds)
  local width, y = basket.width / SPRITE_WIDTH * (1 + squash), basket.y + 60 * squash
  local times = bank.multiplier()
  return {
    basket.safe > 0 and {
      shape = "circle", r = 96 * width, stroke = 4, x = x, prev_x = prev_x, y = basket.y + 10,
      color = palette.cream, opacity = timer.share(basket.safe, tuning.basket.safe_seconds),
    },
    pile(basket, y),
    { sprite = "basket", x = x, prev_x = prev_x, y = y + 26 - 30 * squash, stretch_x = width, stretch_y = 1 - squash },
    basket.shut > 0 and lid(basket, width, y),
    times > 1 and badge(basket, times),
  }
end

return view
