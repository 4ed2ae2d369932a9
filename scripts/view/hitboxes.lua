-- This file draws the hitbox overlay, which shows how collisions are decided.
-- An object is caught if its bar overlaps the basket's bar as it falls past. A hazard counts only at its centre.
local events = require "events"
local kinds = require "kinds"
local palette = require "palette"
local tumble = require "tumble"
local tuning = require "tuning"

local hitboxes = {}

-- These colours stand out from everything else in the picture.
local HARMLESS_COLOR = "cyan"
local HAZARD_COLOR = "#ff3030"

local THICKNESS = 4
local CROSS_SIZE = 20
local LABEL_GAP = 12

-- Puts an item where a body is, so that it moves with the body.
local function centred_on(body, item)
  item.x = body.x
  item.y = body.y
  item.prev_x = body.prev_x
  item.prev_y = body.prev_y
  return item
end

local function rectangle(body, width, height, color)
  return centred_on(body, { shape = "rect", w = width, h = height, color = color })
end

local function label(object, radius, color)
  return {
    text = object.kind, size = 18, align = "left", color = color, outline_color = palette.ink,
    x = object.x + radius + LABEL_GAP, y = object.y,
    prev_x = object.prev_x + radius + LABEL_GAP, prev_y = object.prev_y,
  }
end

local function object_hitbox(object, kind)
  if kind.role == "hazard" then
    return {
      rectangle(object, CROSS_SIZE, THICKNESS, HAZARD_COLOR),
      rectangle(object, THICKNESS, CROSS_SIZE, HAZARD_COLOR),
      label(object, kind.radius, HAZARD_COLOR),
    }
  end
  return {
    centred_on(object, { shape = "circle", r = kind.radius, stroke = 2, color = HARMLESS_COLOR }),
    rectangle(object, 2 * kind.radius, THICKNESS, HARMLESS_COLOR),
    rectangle(object, THICKNESS, CROSS_SIZE, HARMLESS_COLOR),
    label(object, kind.radius, HARMLESS_COLOR),
  }
end

local function basket_hitbox(basket)
  local is_protected = basket.shut > 0 or basket.safe > 0
  return rectangle(basket, basket.width, THICKNESS, is_protected and palette.gold or HARMLESS_COLOR)
end

local function line_across_field(y, color)
  return { shape = "rect", x = game.width / 2, y = y, w = game.width, h = 1, color = color }
end

-- A boss's attack strikes a basket whose centre is on this bar.
local function attack_reach(attack)
  local is_aimed = attack.x and attack.width
  local place = { x = is_aimed and attack.x or game.width / 2, y = state.basket.y + CROSS_SIZE }
  return {
    rectangle(place, is_aimed and attack.width or game.width, THICKNESS, HAZARD_COLOR),
    rectangle(state.basket, THICKNESS, 2 * CROSS_SIZE, HAZARD_COLOR),
    {
      text = ("attack in %.1f s"):format(attack.seconds_left), size = 18, x = place.x, y = place.y + 2 * CROSS_SIZE,
      color = HAZARD_COLOR, outline_color = palette.ink,
    },
  }
end

---Returns the items of the overlay, including those that mods add.
---@return Snapshot
function hitboxes.items()
  local basket = state.basket
  local items = {
    line_across_field(basket.y, palette.cream),
    line_across_field(tuning.fall.ground_y, palette.red),
    basket_hitbox(basket),
  }
  if state.other_basket then table.insert(items, basket_hitbox(state.other_basket)) end
  for _, fruit in ipairs(state.tumbling_fruit) do
    table.insert(items, rectangle(fruit, 2 * tumble.CATCH_MARGIN, THICKNESS, HARMLESS_COLOR))
  end
  for _, object in ipairs(state.objects) do
    local kind = kinds[object.kind]
    if kind then table.insert(items, object_hitbox(object, kind)) end
  end
  local fight = state.season_mode and state.season_mode.fight
  if fight and fight.attack then table.insert(items, attack_reach(fight.attack)) end
  return events.emit("hitboxes", items)
end

return hitboxes
