-- The basket, with its load piled in it.
local tuning = require "tuning"

local view = {}

local SPRITE_WIDTH = 132
local PILE_WIDTH = 5 -- fruit in the lowest row

-- Places an item relative to the rim. It shares the basket's previous position, so both glide together.
local function riding(item, dx, dy)
  local basket = state.basket
  item.x = basket.x + dx
  item.prev_x = basket.prev_x + dx
  item.y = basket.y + dy
  return item
end

-- Each row is one fruit narrower than the one below it, down to two.
local function pile(dip)
  local items, row, column = {}, 0, 0
  for i, fruit in ipairs(state.basket.load) do
    local width = math.max(PILE_WIDTH - row, 2)
    local item = { sprite = fruit.kind, scale = 0.62, angle = 0.4 * math.sin(i * 2.4) }
    table.insert(items, 1, riding(item, (column - (width - 1) / 2) * 23, dip - 11 - row * 17))
    column = (column + 1) % width
    if column == 0 then row = row + 1 end
  end
  return items
end

---@return Snapshot
function view.items()
  local basket = state.basket
  local width = tuning.basket.width / SPRITE_WIDTH
  local squash = 0.16 * basket.squash / tuning.effects.squash_seconds
  local dip = 60 * squash
  local opacity = basket.safe > 0 and 0.65 + 0.25 * math.sin(basket.safe * 16) or 1
  local body = { sprite = "basket", stretch_x = width * (1 + squash), stretch_y = 1 - squash, opacity = opacity }
  return {
    riding({ shape = "circle", r = 64 * width, stretch_y = 0.13, color = "#1a0c2290" }, 0, 60),
    pile(dip),
    riding(body, 0, 26 + dip / 2),
    basket.shut > 0 and riding({ sprite = "lid", stretch_x = width * (1 + squash) }, 0, dip - 22),
  }
end

return view
