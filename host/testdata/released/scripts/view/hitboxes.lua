-- What the rules go by, drawn over the picture. A thing is caught as its centre passes the rim, if its reach
-- overlaps the basket's. A hazard has no reach: its centre must be over the basket.
local events = require "events"
local kinds = require "kinds"
local palette = require "palette"
local tuning = require "tuning"

local hitboxes = {}

local HELPS, HURTS = "cyan", "#ff3030" -- unlike anything in the picture

local function bar(body, width, color)
  return {
    shape = "rect", w = width, h = 4, color = color, x = body.x, y = body.y, prev_x = body.prev_x, prev_y = body.prev_y,
  }
end

local function object_box(object, kind)
  local is_hazard = kind.role == "hazard"
  local color = is_hazard and HURTS or HELPS
  local x, y, prev_x, prev_y = object.x, object.y, object.prev_x, object.prev_y
  return {
    not is_hazard and {
      shape = "circle", r = kind.radius, stroke = 2, color = color, x = x, y = y, prev_x = prev_x, prev_y = prev_y,
    },
    bar(object, is_hazard and 20 or 2 * kind.radius, color),
    { shape = "rect", w = 4, h = 20, color = color, x = x, y = y, prev_x = prev_x, prev_y = prev_y },
    {
      text = object.kind, size = 18, align = "left", color = color, outline_color = palette.ink,
      x = x + kind.radius + 12, y = y, prev_x = prev_x + kind.radius + 12, prev_y = prev_y,
    },
  }
end

---@return Snapshot
function hitboxes.items()
  local basket, middle = state.basket, game.width / 2
  local is_shielded = basket.shut > 0 or basket.safe > 0
  local items = {
    { shape = "rect", x = middle, y = basket.y, w = game.width, h = 1, color = palette.cream },
    { shape = "rect", x = middle, y = tuning.fall.ground_y, w = game.width, h = 1, color = palette.red },
    bar(basket, basket.width, is_shielded and palette.gold or HELPS),
  }
  for _, object in ipairs(state.objects) do
    if kinds[object.kind] then table.insert(items, object_box(object, kinds[object.kind])) end
  end
  return events.emit("hitboxes", items)
end

return hitboxes
