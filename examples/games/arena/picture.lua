-- This file draws the game and its hitbox overlay. It reads `state`, and never changes it.
local arena = require "arena"
local enemies = require "enemies"
local ships = require "ships"
local weapons = require "weapons"

local picture = {}

local MIDDLE = game.width / 2
local GRID_SPACING = 60
local HULL = { 20, 0, -13, 14, -6, 0, -13, -14 }

-- A glow is one line drawn several times with added light, from wide and faint to thin and white.
local GLOW = {
  { stroke = 34, opacity = 0.05 },
  { stroke = 24, opacity = 0.07 },
  { stroke = 15, opacity = 0.12 },
  { stroke = 8, opacity = 0.28 },
  { stroke = 3.5, opacity = 0.9 },
  { stroke = 1.5, opacity = 0.7, color = "white" },
}

local function glowing(shape, points, color, prev_points)
  local items = {}
  for i, pass in ipairs(GLOW) do
    items[i] = {
      shape = shape, points = points, prev_points = prev_points,
      stroke = pass.stroke, opacity = pass.opacity, color = pass.color or color,
    }
  end
  return items
end

---Returns a group that carries items along with a body.
local function carried_by(body, items)
  return {
    shape = "group", items = items,
    x = body.x, y = body.y, angle = body.angle,
    prev_x = body.prev_x, prev_y = body.prev_y, prev_angle = body.prev_angle,
  }
end

local function grid()
  local left, right, top, bottom = arena.LEFT, arena.RIGHT, arena.TOP, arena.BOTTOM
  local items = { glowing("polygon", { left, top, right, top, right, bottom, left, bottom }, "#4050ff") }
  for x = left + GRID_SPACING, right - 1, GRID_SPACING do
    table.insert(items, { shape = "line", points = { x, top, x, bottom }, stroke = 1.5, color = "#141848" })
  end
  for y = top + GRID_SPACING, bottom - 1, GRID_SPACING do
    table.insert(items, { shape = "line", points = { left, y, right, y }, stroke = 1.5, color = "#141848" })
  end
  return items
end

-- What never changes is made once, and shown in every picture.
local BACKDROP = { shape = "rect", x = MIDDLE, y = 360, w = 1400, h = 800, color = "#04030f", bottom_color = "#100828" }
local GRID = grid()
local ENEMY_LOOKS, SHIP_LOOKS, BULLET_LOOKS = {}, {}, {}
for name, kind in pairs(enemies.kinds) do
  ENEMY_LOOKS[name] = glowing("polygon", kind.outline, kind.color)
end
for player, color in ipairs(ships.COLORS) do
  local filling = { shape = "polygon", points = HULL, color = color, opacity = 0.35 }
  SHIP_LOOKS[player] = { filling, glowing("polygon", HULL, color) }
  BULLET_LOOKS[player] = glowing("line", { -12, 0, 4, 0 }, color)
end

local function enemy_item(enemy)
  local item = carried_by(enemy, ENEMY_LOOKS[enemy.kind])
  -- In its last second before it arrives, an enemy fades in and shrinks to its size.
  local seconds_left = math.max(0, -enemy.age)
  item.opacity = math.max(0, 1 - seconds_left)
  item.scale = 1 + math.min(seconds_left, 1)
  return item
end

local function ship_item(ship)
  local shield = ship.safe_seconds > 0 and {
    shape = "circle", r = 28, stroke = 2, color = ships.COLORS[ship.player], opacity = math.min(ship.safe_seconds, 1),
  }
  return carried_by(ship, { SHIP_LOOKS[ship.player], shield })
end

local function bullet_item(bullet)
  return carried_by(bullet, BULLET_LOOKS[bullet.player])
end

local function spark_item(spark)
  return {
    shape = "line", points = { 0, 0, -spark.vx / 20, -spark.vy / 20 }, stroke = 3,
    x = spark.x, y = spark.y, prev_x = spark.prev_x, prev_y = spark.prev_y, color = spark.color, opacity = spark.life,
  }
end

local function tether_item()
  local a, b = weapons.tether()
  if not (a and b) then return false end
  local before = { a.prev_x or a.x, a.prev_y or a.y, b.prev_x or b.x, b.prev_y or b.y }
  return glowing("line", { a.x, a.y, b.x, b.y }, "#c0ffe0", before)
end

local function each(list, to_item)
  local items = {}
  for _, thing in pairs(list) do table.insert(items, to_item(thing)) end
  return items
end

local function hud()
  local wave = "Wave " .. math.max(1, state.wave)
  if game.saved.best_wave then wave = wave .. "   ·   Best " .. game.saved.best_wave end
  local hint = game.binding("fire") .. " fires    " .. game.binding("dash") .. " dashes"
  if not state.ships[2] then hint = hint .. "    Player 2 joins with " .. game.binding("fire", 2) end
  return {
    hide_in = "title",
    { text = state.points, x = arena.LEFT, y = 40, size = 40, align = "left" },
    { text = wave, x = MIDDLE, y = 40, size = 26, color = "#a0a8ff" },
    { text = ("▲"):rep(state.lives), x = arena.RIGHT, y = 40, size = 30, align = "right", color = ships.COLORS[1] },
    state.wave <= 1 and { text = hint, x = MIDDLE, y = 640, size = 24, color = "#a0a8ff" },
  }
end

---Returns everything to draw, from back to front.
---@return Snapshot
function picture.everything()
  local lights = {
    GRID,
    each(state.sparks, spark_item),
    each(state.enemies, enemy_item),
    each(state.bullets, bullet_item),
    tether_item(),
    { shape = "player", items = each(state.ships, ship_item) },
  }
  return { BACKDROP, { shape = "group", blend = "add", items = lights }, hud() }
end

local function outline(body)
  return carried_by(body, { { shape = "circle", r = body.radius, stroke = 2, color = "white" } })
end

---Returns the circles that collisions use.
---@return Snapshot
function picture.hitboxes()
  return { each(state.ships, outline), each(state.enemies, outline), each(state.bullets, outline) }
end

return picture
