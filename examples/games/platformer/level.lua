-- This file loads the map, and moves bodies through its tiles. Distances are in the map's pixels.
-- What a tile does is set in Tiled, by its properties `solid`, `one_way` and `hurts`.
local level = {}

---@class Body A box, placed by its centre.
---@field x number
---@field y number
---@field w number
---@field h number
---@field prev_x? number
---@field prev_y? number

-- The things move and vanish, so picture.lua draws them, and the map does not.
local tiled = game.read_tiled("level.json", { pixels = true, hide = { "things" } })
local ground = tiled.layers.ground.map
local TILE = tiled.tile_width

level.items = tiled.items
level.objects = tiled.layers.things.objects
level.width = tiled.width * TILE
level.height = tiled.height * TILE

local GAP = 0.01 -- A body stops this far short of a tile, so that it does not count as inside it.
local AIR = {}
local WALL = { solid = true }

---Returns the properties of the tile at a point. The map has a wall at each end, and no top or bottom.
---@param x number
---@param y number
---@return table<string, any>
function level.tile_at(x, y)
  if x < 0 or x >= level.width then return WALL end
  local column, row = math.floor(x / TILE) + 1, math.floor(y / TILE) + 1
  local tile = ground:contains(column, row) and tiled.tiles[ground:get(column, row)]
  return tile and tile.properties or AIR
end

---Returns the edge of the tile that a point has just entered, going in that direction.
local function edge_crossed(position, direction)
  local tile_start = math.floor(position / TILE) * TILE
  return direction > 0 and tile_start or tile_start + TILE
end

-- No body is larger than a tile, so the two functions below need only test its two leading corners.

---Moves a body sideways by less than a tile.
---@param body Body
---@param distance number
---@return boolean blocked
function level.move_x(body, distance)
  local direction = distance < 0 and -1 or 1
  local front = body.x + distance + direction * body.w / 2
  local blocked = level.tile_at(front, body.y - body.h / 2).solid or level.tile_at(front, body.y + body.h / 2).solid
  if blocked then
    body.x = edge_crossed(front, direction) - direction * (body.w / 2 + GAP)
  else
    body.x = body.x + distance
  end
  return blocked == true
end

---Moves a body up or down by less than a tile. A one-way tile stops only a body that comes from above it.
---@param body Body
---@param distance number
---@return boolean blocked
function level.move_y(body, distance)
  local direction = distance < 0 and -1 or 1
  local front = body.y + distance + direction * body.h / 2
  local edge = edge_crossed(front, direction)
  local from_above = direction > 0 and body.y + body.h / 2 < edge
  for _, x in ipairs { body.x - body.w / 2, body.x + body.w / 2 } do
    local tile = level.tile_at(x, front)
    if tile.solid or (tile.one_way and from_above) then
      body.y = edge - direction * (body.h / 2 + GAP)
      return true
    end
  end
  body.y = body.y + distance
  return false
end

return level
