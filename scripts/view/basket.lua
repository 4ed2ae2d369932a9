-- This file draws each player's basket, with its lid and its multiplier.
-- Every part gets the basket's previous position too, so that they all move smoothly together.
local baskets = require "season.baskets"
local heap_view = require "view.heap"
local numerals = require "numerals"
local palette = require "palette"
local timer = require "timer"
local tuning = require "tuning"

local view = {}

local SPRITE_WIDTH = 132 -- The sprite is stretched from this width to the basket's.
local SPRITE_BELOW_RIM = 26
local SHIELD_RADIUS = 96

-- A squashed basket is wider and flatter, so its rim sinks and its base stays put.
local MAX_SQUASH = 0.16
local POURING_SQUASH = 0.08
local BASKET_HEIGHT = 60

local LID = { above_rim = 22, drop_height = 30, drop_seconds = 0.07, tilt = -0.5 }
local OPEN_LID = { beside_rim = 20, above_rim = 40, angle = -1.95, scale = 0.7 }
local BADGE = { below_rim = 34, height = 32, padding = 16, size = 26, small_size = 20, long_text = 7 }
local PLAYER_TAG = { from_edge = 2, below_rim = 14 }

local function squash_of(basket)
  local effects = state.effects
  if effects.squash == 0 or effects.squashed_player ~= basket.player then return 0 end
  return MAX_SQUASH * timer.share(effects.squash, tuning.effects.squash_seconds)
end

local function sprite_of(basket)
  local kind = state.season_mode and baskets[state.season_mode.basket]
  return kind and kind.sprite or basket.player == 2 and "season_basket_two" or "basket"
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

-- While a heap is poured, the lid hangs wide open and a snail keeps the basket company.
local function pouring_signs(basket)
  local edge = basket.width / 2
  return {
    shape = "group", x = basket.x, prev_x = basket.prev_x, y = basket.y,
    items = {
      {
        sprite = "lid", x = -edge - OPEN_LID.beside_rim, y = -OPEN_LID.above_rim,
        angle = OPEN_LID.angle, scale = OPEN_LID.scale,
      },
      { sprite = "heap_snail", x = edge + 26, y = 42 },
    },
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

local function badge_items(times, is_ready)
  local text = "×" .. numerals.short(times)
  local size = #text > BADGE.long_text and BADGE.small_size or BADGE.size
  local label = { text = text, size = size, color = is_ready and palette.gold or palette.muted }
  local width = game.measure(text, label) + BADGE.padding
  return { { shape = "rect", w = width, h = BADGE.height, corner = 12, color = palette.ink }, label }
end

local function multiplier_badge(basket, squash)
  return {
    shape = "group", x = basket.x, prev_x = basket.prev_x, y = basket.y + BADGE.below_rim, scale = 1 + squash,
    items = game.cached(badge_items, basket.quote.times, basket.recharge == 0),
  }
end

local function player_tag(basket)
  local offset = (basket.width / 2 - PLAYER_TAG.from_edge) * (basket.player == 1 and -1 or 1)
  return {
    sprite = "season_player_" .. basket.player,
    x = basket.x + offset, prev_x = basket.prev_x + offset, y = basket.y + PLAYER_TAG.below_rim,
  }
end

local function basket_items(basket)
  local squash = basket.heap.poured and POURING_SQUASH or squash_of(basket)
  local stretch_x = basket.width / SPRITE_WIDTH * (1 + squash)
  local sink = BASKET_HEIGHT * squash
  local rim_y = basket.y + sink
  return {
    basket.safe > 0 and shield(basket, stretch_x),
    {
      sprite = sprite_of(basket),
      x = basket.x,
      prev_x = basket.prev_x,
      y = rim_y + SPRITE_BELOW_RIM - sink / 2,
      stretch_x = stretch_x,
      stretch_y = 1 - squash,
    },
    basket.shut > 0 and lid(basket, stretch_x, rim_y),
    #basket.load > 0 and basket.quote.times ~= 1 and multiplier_badge(basket, squash),
    state.other_basket and player_tag(basket),
  }
end

local function load_item(basket)
  local is_pouring = basket.heap.poured
  local squash = squash_of(basket)
  local item = heap_view.item(basket, basket.y + BASKET_HEIGHT * (is_pouring and POURING_SQUASH or squash), squash)
  return is_pouring and { pouring_signs(basket), item } or item
end

---Returns the items of the loads. They go behind what falls, so that a tall heap hides nothing.
---@return Snapshot
function view.loads()
  return { state.other_basket and load_item(state.other_basket), load_item(state.basket) }
end

---Returns the items of the baskets, from back to front.
---@return Snapshot
function view.items()
  if not state.other_basket then return basket_items(state.basket) end
  return { basket_items(state.other_basket), basket_items(state.basket) }
end

return view
