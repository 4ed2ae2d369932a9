-- A spatial hash: sparse rows and columns, and sets with tables as keys.
local World = {}

local function cells(world, box)
  local size = world.size
  local left, top = math.floor(box.x / size), math.floor(box.y / size)
  local right, bottom = math.floor((box.x + box.w) / size), math.floor((box.y + box.h) / size)
  local column, row = left - 1, top
  return function()
    column = column + 1
    if column > right then column, row = left, row + 1 end
    if row > bottom then return end
    world.rows[row] = world.rows[row] or setmetatable({}, { __mode = "k" })
    world.rows[row][column] = world.rows[row][column] or {}
    return world.rows[row][column]
  end
end

function World:add(box) for cell in cells(self, box) do cell[box] = true end return box end
function World:remove(box) for cell in cells(self, box) do cell[box] = nil end end

function World:move(box, x, y)
  self:remove(box)
  box.x, box.y = x, y
  local hits, seen = {}, {}
  for cell in cells(self, box) do
    for other in pairs(cell) do
      local overlaps = x < other.x + other.w and other.x < x + box.w and y < other.y + other.h and other.y < y + box.h
      if overlaps and not seen[other] then seen[other], hits[#hits + 1] = true, other.id end
    end
  end
  self:add(box)
  table.sort(hits)
  return hits
end

return function(size) return setmetatable({ size = size, rows = {} }, { __index = World }) end
