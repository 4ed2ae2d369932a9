-- This file draws the game and its hitbox overlay. It reads `state`, and never changes it.
local camera = require "camera"
local level = require "level"
local things = require "things"

local picture = {}

local FRAME_SIZE = 16
local STRIP_WIDTH = 256

-- The hero's frames and animations come from assets/hero.json, which is in Aseprite's format.
local hero_sheet = game.sprite("hero", { pixels = true })
-- The sheet "things" is one of the map's tilesets, so reading the map has declared it.

---Repeats a strip of scenery along the whole level, as a map of one row.
local function strip(name, top, nearness)
  game.sprite(name, { pixels = true })
  local columns = math.ceil(level.width / STRIP_WIDTH)
  local map = game.tilemap(columns, 1)
  map:fill(1, 1, columns, 1, 1)
  return { nearness = nearness, items = { { shape = "tiles", map = map, sheet = name, y = top } } }
end

local SKY = { shape = "rect", x = 640, y = 360, w = 1400, h = 800, color = "#6c9ce0", bottom_color = "#ffd8b0" }
local SCENERY = { strip("clouds", 10, 0.05), strip("hills", 80, 0.15), strip("woods", 150, 0.4) }

---Returns a sprite whose bottom edge is at the body's feet.
local function standing(sprite, frame, body)
  local lift = (FRAME_SIZE - body.h) / 2
  return {
    sprite = sprite, frame = frame,
    x = body.x, y = body.y - lift, prev_x = body.prev_x, prev_y = body.prev_y and body.prev_y - lift,
  }
end

local function hero_item(hero)
  local animation = hero.vx == 0 and "idle" or "run"
  if not hero.on_ground then animation = hero.vy < 0 and "jump" or "fall" end
  local item = standing("hero", hero_sheet:frame(animation, state.seconds), hero)
  item.flip_x = hero.facing < 0
  return item
end

local function thing_items()
  local items = {}
  for _, thing in ipairs(state.things) do
    if not thing.is_gone then
      local kind = things.kinds[thing.kind]
      local item = standing("things", kind.frame(thing), thing)
      item.flip_x = kind.move ~= nil and thing.facing < 0
      table.insert(items, item)
    end
  end
  return items
end

local function label(text, x, y, size, align)
  return { text = text, x = x, y = y, size = size, align = align, color = "#fff1d6", outline_color = "#2b1430" }
end

local function hud()
  local best = game.saved.best_seconds
  return {
    hide_in = "title",
    { sprite = "things", x = 52, y = 52, scale = 4 },
    label(state.acorns, 88, 50, 44, "left"),
    label(("%.1f"):format(state.seconds), 1244, 50, 44, "right"),
    best ~= nil and label(("Best %.1f"):format(best), 1244, 92, 24, "right"),
    state.seconds < 5 and label(game.binding("x") .. " runs    " .. game.binding("jump") .. " jumps", 640, 676, 28),
  }
end

---Returns everything to draw, from back to front.
---@return Snapshot
function picture.everything()
  local scenery = {}
  for _, layer in ipairs(SCENERY) do
    table.insert(scenery, camera.view(state.camera, layer.items, layer.nearness))
  end
  local player = { shape = "player", items = { hero_item(state.hero) } } -- A ghost is drawn with these items.
  return {
    SKY,
    scenery,
    camera.view(state.camera, { level.items, thing_items(), player }),
    hud(),
  }
end

local function outline(body)
  return {
    shape = "rect", w = body.w, h = body.h, stroke = 0.5, color = "cyan",
    x = body.x, y = body.y, prev_x = body.prev_x, prev_y = body.prev_y,
  }
end

---Returns the boxes that collisions use.
---@return Snapshot
function picture.hitboxes()
  local items = { outline(state.hero) }
  for _, thing in ipairs(state.things) do
    table.insert(items, not thing.is_gone and outline(thing))
  end
  return { camera.view(state.camera, items) }
end

return picture
