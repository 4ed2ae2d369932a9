-- This file draws the bank that effects/counting.lua is counting out. Places are measured from the centre of its total.
local card = require "view.pages.card"
local counting = require "counting"
local effects = require "effects"
local maths = require "maths"
local numerals = require "numerals"
local palette = require "palette"
local parts = require "view.hud_parts"
local perk_row = require "view.perk_row"

local view = {}

local VALUE_COLOR = "#2f7fb8"
local TIMES_COLOR = "#d8483c"
local COLOR_OF_FIELD = { value = VALUE_COLOR, times = TIMES_COLOR, points = "#a86a14" }
local BOX = { y = -62, height = 40, gap = 20, padding = 24, min_width = 70, size = 30 }
local PERKS = { y = 62, spacing = 76, max_width = 720, scale = 0.42, label_below = 36 }
local TOTAL_SIZE = 60
local POP = 0.25 -- The total swells by this fraction at each beat.
local GROWTH = 0.2 -- It grows by this fraction while the perks are told.
local RAYS_SPEED = 0.5 -- This is in radians a second.
local PAGE_LINE_Y = 692

-- There is a style for each grandeur.
local STYLES = {
  [0] = { scale = 0.62 },
  { scale = 0.8 },
  { scale = 0.95, cheer = "Bumper load!", rays = 0.45 },
  { scale = 1.12, cheer = "Windfall!", rays = 0.8 },
}

local function box(text, side, color)
  local width = math.max(game.measure(text, { size = BOX.size }) + BOX.padding, BOX.min_width)
  local x = side * (BOX.gap + width / 2)
  return {
    { shape = "rect", x = x, y = BOX.y, w = width + 6, h = BOX.height + 6, corner = 13, color = palette.ink },
    { shape = "rect", x = x, y = BOX.y, w = width, h = BOX.height, corner = 10, color = color },
    parts.label(text, x, BOX.y, BOX.size, palette.cream),
  }
end

-- Returns what a perk did, in the colour of the box that it changed.
local function gain(report)
  if report.field == "factor" then
    return "×" .. numerals.short(report.before ~= 0 and report.after / report.before or 0), TIMES_COLOR
  end
  local change = report.after - report.before
  local text = (change < 0 and "" or "+") .. numerals.short(change)
  return text, COLOR_OF_FIELD[report.field]
end

local function set_emblem(name, x)
  local family = card.family(name)
  return {
    { shape = "circle", x = x, y = PERKS.y, r = 23, color = palette.ink },
    { shape = "circle", x = x, y = PERKS.y, r = 20, stroke = 3, color = family.color },
    { text = family.sign, x = x, y = PERKS.y - 6, size = 20, color = family.color },
    { text = "set", x = x, y = PERKS.y + 9, size = 12, color = palette.cream },
  }
end

local function fired_items(count, index)
  local report = count.fired[index]
  local spacing = math.min(PERKS.spacing, PERKS.max_width / #count.fired)
  local x = (index - (#count.fired + 1) / 2) * spacing
  local is_latest = index == count.told and not count.is_summed
  local text, color = gain(report)
  local scale = PERKS.scale * (is_latest and 1.3 or 1)
  local icon = report.perk and { sprite = perk_row.icon_of(report.perk), x = x, y = PERKS.y, scale = scale }
  local label_y = PERKS.y + PERKS.label_below
  return {
    icon or set_emblem(report.family, x),
    { shape = "rect", x = x, y = label_y, w = spacing - 2, h = 30, corner = 11, color = palette.ink },
    { shape = "rect", x = x, y = label_y, w = spacing - 6, h = 26, corner = 9, color = color },
    parts.fitted(parts.label(text, x, label_y, 21, palette.cream), spacing - 12),
  }
end

local function times_of(count)
  return numerals.short(count.is_summed and count.final_times or count.times * count.factor)
end

local function workings(count)
  local cheer = count.is_summed and STYLES[count.grandeur].cheer
  local items = {
    box(numerals.whole(count.value), -1, VALUE_COLOR),
    parts.label("×", 0, BOX.y, BOX.size, palette.cream),
    box(times_of(count), 1, TIMES_COLOR),
    cheer and parts.label(cheer, 0, BOX.y - 46, 36, palette.gold) or false,
  }
  for i = 1, count.told do
    items[#items + 1] = fired_items(count, i)
  end
  return items
end

local function total(points, size)
  local item = parts.label("+" .. numerals.whole(points), 0, 0, size, palette.cream)
  item.bottom_color = palette.gold
  return { item }
end

-- The total swells at each beat, and in the end it shrinks away towards the score.
local function moving_total(count, items, staying, scale)
  local place, goal = effects.COUNT_PLACE, effects.SCORE_PLACE
  local way = (1 - staying) ^ 2
  return {
    shape = "group", hide_in = "reduced_motion", items = items,
    x = maths.lerp(place.x, goal.x, way), y = maths.lerp(place.y, goal.y, way),
    scale = scale * (1 + POP * count.pop / counting.POP_SECONDS) * (1 - way / 2),
  }
end

local function rays(strength, scale)
  local place = effects.COUNT_PLACE
  local angle = state.effects.time * RAYS_SPEED
  return {
    hide_in = "reduced_motion",
    { sprite = "heap_rays", x = place.x, y = place.y, angle = angle, scale = 2 * scale, opacity = strength },
  }
end

---Returns the items of the count, for a wave.
---@param count Count
---@return Snapshot
function view.in_wave(count)
  local style, place = STYLES[count.grandeur], effects.COUNT_PLACE
  local staying = count.is_summed and math.min(count.wait / counting.LEAVE_SECONDS, 1) or 1
  local progress = count.is_summed and 1 or count.told / (#count.fired + 1)
  local size = math.floor(TOTAL_SIZE * (1 + GROWTH * progress))
  local total_items = game.cached(total, math.floor(count.shown + 0.5), size)
  return {
    count.is_summed and style.rays and rays(style.rays * staying, style.scale),
    {
      shape = "group", camera = false, x = place.x, y = place.y, scale = style.scale, opacity = staying,
      items = { game.cached(workings, count), { hide_in = "full_motion", total_items } },
    },
    moving_total(count, total_items, staying, style.scale),
  }
end

---Returns the count as one line. A wave's last bank goes on being counted there, under the page that follows.
---@param count Count
---@return Item
function view.on_page(count)
  local total_text = numerals.whole(count.shown + 0.5)
  local text = ("Last load:  %s × %s  =  %s"):format(numerals.whole(count.value), times_of(count), total_text)
  return parts.label(text, game.width / 2, PAGE_LINE_Y, 26, palette.gold)
end

return view
