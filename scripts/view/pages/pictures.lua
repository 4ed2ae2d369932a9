-- These are small pictures of the game's things. Each is centred on 0, 0, and is about 100 units high.
local baskets = require "season.baskets"
local look = require "look"
local maths = require "maths"
local palette = require "palette"
local parts = require "view.pages.parts"

local pictures = {}

local SHADOW = "#000000b0"
local PLACE_SCALE = 0.125
local LOAD = { scale = 0.62, per_row = 4, spacing = 27, row_height = 19, rim_y = -26, most = 60, max_tilt = 0.4 }

---Returns a basket that holds some fruit, from the bottom up. Its 0, 0 is the basket's middle.
---@param name? string A name in `baskets`.
---@param kinds string[]
---@return Snapshot items
---@return number height How far its top is above its middle.
function pictures.loaded_basket(name, kinds)
  local items, row, column = {}, 0, 0
  for i = 1, math.min(#kinds, LOAD.most) do
    -- Rows of four and three take turns, so that each fruit lies in a hollow.
    local columns = LOAD.per_row - row % 2
    local x = (column - (columns - 1) / 2) * LOAD.spacing
    local item = { x = x, y = LOAD.rim_y - 10 - row * LOAD.row_height }
    item.angle = LOAD.max_tilt * math.sin(i * maths.GOLDEN_ANGLE)
    table.insert(items, 1, look(item, kinds[i], LOAD.scale))
    column = (column + 1) % columns
    if column == 0 then row = row + 1 end
  end
  local top = items[1] and items[1].y or LOAD.rim_y
  table.insert(items, { sprite = baskets[name] and baskets[name].sprite or "basket", x = 0, y = 0 })
  return items, LOAD.row_height - top
end

---@param name string
---@param is_empty? boolean
---@return Item
function pictures.basket(name, is_empty)
  local items = pictures.loaded_basket(name, is_empty and {} or { "apple", "pear", "apple", "apple" })
  return parts.at(0, is_empty and 0 or 10, items, 0.9)
end

---@param name string
---@return Snapshot
function pictures.kind(name)
  return { look({ x = 0, y = 0 }, name, 1.5) }
end

---@param boss Boss
---@return Snapshot
function pictures.boss(boss)
  return { parts.icon(boss.icon or "season_unknown", 0, 0, 100) }
end

---@param order Order
---@return Snapshot
function pictures.order(order)
  local kinds = order.picture or {}
  if #kinds == 0 then return { parts.emblem("season_order", 0, 0, 80) } end
  local items, spacing = {}, math.min(46, 130 / #kinds)
  for i, name in ipairs(kinds) do
    items[i] = look({ x = (i - (#kinds + 1) / 2) * spacing, y = 0 }, name, #kinds == 1 and 1.4 or 1)
  end
  return items
end

---Returns a view of an act's place, which is its own scenery made small.
---@param act Act
---@return Snapshot
function pictures.act(act)
  local scenery = act.scenery or {}
  local sky = (scenery.skies or palette.skies)[1]
  local w, h = game.width, game.height
  local items = {
    { shape = "rect", w = w, h = h, color = sky[1], bottom_color = sky[3] },
    { sprite = scenery.land or "hills", y = 190 },
    { sprite = scenery.ground or "ground", y = 326 },
    { sprite = scenery.canopy or "canopy", y = -264 },
  }
  local view = { shape = "group", x = 0, y = 0, scale = PLACE_SCALE, clip = { -w / 2, -h / 2, w, h }, items = items }
  local frame = { shape = "rect", x = 0, y = 0, w = w * PLACE_SCALE + 4, h = h * PLACE_SCALE + 4, corner = 4 }
  frame.stroke, frame.color = 4, palette.ink
  return { view, frame }
end

local function darken(item)
  if item.sprite or item.shape == "rect" then item.color, item.bottom_color = SHADOW, nil end
  for _, part in ipairs(item.items or item) do
    darken(part)
  end
end

---Fills a picture with shadow, so that only its outline is left.
---@param picture Snapshot|Item
---@param has_question_mark? boolean
---@return Snapshot
function pictures.silhouette(picture, has_question_mark)
  darken(picture)
  return { picture, has_question_mark and { text = "?", x = 0, y = 0, size = 44, color = palette.muted } }
end

return pictures
