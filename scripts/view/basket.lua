-- This file draws the basket, its lid, its multiplier, and the fruit that is piled in it.
-- Every part gets the basket's previous position too, so that they all move smoothly together.
local bank = require "bank"
local look = require "look"
local maths = require "maths"
local memo = require "view.memo"
local palette = require "palette"
local timer = require "timer"
local tuning = require "tuning"

local LOAD_SCALE = require("basket").LOAD_SCALE

local view = {}

local SPRITE_WIDTH = 132 -- The sprite is stretched from this width to the basket's.
local SPRITE_BELOW_RIM = 26
local SHIELD_RADIUS = 96

-- A squashed basket is wider and flatter, so its rim sinks and its base stays put.
local MAX_SQUASH = 0.16
local BASKET_HEIGHT = 60

local LID = { above_rim = 22, drop_height = 30, drop_seconds = 0.07, tilt = -0.5 }
local PILE = {
  rows = 20,
  bottom_row_fruit = 5,
  min_row_fruit = 3,
  column_spacing = 23,
  row_spacing = 17,
  above_rim = 11,
  max_tilt = 0.4,
}

-- There is one item for each place in the pile, from the bottom up. They are made once, and reused in every step.
local pile_slots = {}
for row = 0, PILE.rows - 1 do
  local columns = math.max(PILE.bottom_row_fruit - row, PILE.min_row_fruit)
  local middle_column = (columns + 1) / 2
  for column = 1, columns do
    table.insert(pile_slots, {
      offset_x = (column - middle_column) * PILE.column_spacing,
      height = PILE.above_rim + row * PILE.row_spacing,
      angle = PILE.max_tilt * math.sin(#pile_slots * maths.GOLDEN_ANGLE),
    })
  end
end

-- The top of the pile is drawn first, so that lower fruit appears in front of it.
local slots_from_top = memo(function(count)
  local items = {}
  for i = count, 1, -1 do
    table.insert(items, pile_slots[i])
  end
  return items
end)

local function pile(basket, rim_y)
  local load = basket.load
  local x, prev_x = basket.x, basket.prev_x
  local count = math.min(#load, #pile_slots)
  for i = 1, count do
    local item = pile_slots[i]
    local kind = load[i].kind
    if item.kind ~= kind then
      item.kind = kind
      look(item, kind, LOAD_SCALE)
    end
    item.x = x + item.offset_x
    item.prev_x = prev_x + item.offset_x
    item.y = rim_y - item.height
  end
  return slots_from_top(count)
end

local function lid(basket, stretch_x, rim_y)
  local seconds_shut = tuning.bank.shut_seconds - basket.shut
  local openness = math.max(1 - seconds_shut / LID.drop_seconds, 0)
  return {
    sprite = "lid",
    x = basket.x,
    prev_x = basket.prev_x,
    y = rim_y - LID.above_rim - LID.drop_height * openness,
    angle = LID.tilt * openness,
    stretch_x = stretch_x,
  }
end

-- This ring shows that the basket is safe after a hit. It fades as that time runs out.
local function shield(basket, stretch_x)
  return {
    shape = "circle", r = SHIELD_RADIUS * stretch_x, stroke = 4, color = palette.cream,
    x = basket.x, prev_x = basket.prev_x, y = basket.y + 10,
    opacity = timer.share(basket.safe, tuning.basket.safe_seconds),
  }
end

local function multiplier_badge(basket, times)
  local x, prev_x = basket.x, basket.prev_x
  local y = basket.y + 34
  local text_color = basket.recharge == 0 and palette.gold or palette.muted
  return {
    { shape = "rect", x = x, prev_x = prev_x, y = y, w = 54, h = 32, corner = 12, color = palette.ink },
    { text = "×" .. times, x = x, prev_x = prev_x, y = y, size = 28, color = text_color },
  }
end

---Returns the items of the basket, from back to front.
---@return Snapshot
function view.items()
  local basket = state.basket
  local squash = MAX_SQUASH * timer.share(state.effects.squash, tuning.effects.squash_seconds)
  local stretch_x = basket.width / SPRITE_WIDTH * (1 + squash)
  local sink = BASKET_HEIGHT * squash
  local rim_y = basket.y + sink
  local times = bank.multiplier()
  return {
    basket.safe > 0 and shield(basket, stretch_x),
    pile(basket, rim_y),
    {
      sprite = "basket",
      x = basket.x,
      prev_x = basket.prev_x,
      y = rim_y + SPRITE_BELOW_RIM - sink / 2,
      stretch_x = stretch_x,
      stretch_y = 1 - squash,
    },
    basket.shut > 0 and lid(basket, stretch_x, rim_y),
    times > 1 and multiplier_badge(basket, times),
  }
end

return view
