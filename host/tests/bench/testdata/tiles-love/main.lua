-- A scrolling map in LÖVE: `love DIR SHEET SCALE REFILL STEPS` runs one step and one draw a frame.
-- The batch holds the tiles in sight. It is filled "always", or only when those have "changed".
local SIDE, TILE, WIDTH, HEIGHT = 1000, 16, 1280, 720
local map, quads = {}, {}
local batch, scale, refill, steps_left, columns, rows, filled_column, filled_row
local x, y = 0, 0

function love.load(args)
  scale, refill, steps_left = tonumber(args[2]), args[3], tonumber(args[4])
  local file = assert(io.open(args[1], "rb"))
  local sheet = love.graphics.newImage(love.filesystem.newFileData(file:read("*a"), "sheet.png"))
  file:close()
  sheet:setFilter("nearest")
  for i = 0, 63 do
    quads[i + 1] = love.graphics.newQuad(i % 8 * TILE, math.floor(i / 8) * TILE, TILE, TILE, sheet:getDimensions())
  end
  for row = 1, SIDE do
    map[row] = {}
    local top = row - (row - 1) % 20
    for column = 1, SIDE do map[row][column] = (column * 7 + top) % 64 + 1 end
  end
  columns, rows = math.ceil(WIDTH / TILE / scale) + 1, math.ceil(HEIGHT / TILE / scale) + 1
  batch = love.graphics.newSpriteBatch(sheet, columns * rows, "stream")
end

function love.update()
  x, y = (x + 4 / scale) % 14000, (y + 2.5 / scale) % 14000
  steps_left = steps_left - 1
  if steps_left == 0 then love.event.quit() end
end

local function fill(left, top)
  batch:clear()
  for row = 0, rows - 1 do
    local line = map[top + row + 1]
    for column = 0, columns - 1 do batch:add(quads[line[left + column + 1]], column * TILE, row * TILE) end
  end
  filled_column, filled_row = left, top
end

function love.draw()
  local left, top = math.floor(x / TILE), math.floor(y / TILE)
  if refill == "always" or left ~= filled_column or top ~= filled_row then fill(left, top) end
  love.graphics.draw(batch, (left * TILE - x) * scale, (top * TILE - y) * scale, 0, scale)
end
