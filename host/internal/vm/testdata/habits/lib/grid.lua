-- A world has its own table of responses, rows with metatables of their own, and items as keys.
local World = {}
local metatable = { __index = World }

local function stop(from) return from end
local function pass(_, to) return to end

function World:cell(x)
  local row = math.floor(x / 4)
  self.rows[row] = self.rows[row] or setmetatable({}, { __mode = "k" })
  self.rows[row][x] = self.rows[row][x] or {}
  return self.rows[row][x]
end

function World:put(item, x)
  if self.places[item] then self:cell(self.places[item])[item] = nil end
  self.places[item], self:cell(x)[item] = x, true
  return x
end

function World:move(item, to, choose)
  local other = next(self:cell(to))
  return self:put(item, other and self.responses[choose(other)](self.places[item], to) or to)
end

return function()
  return setmetatable({ rows = {}, places = {}, responses = { stop = stop, pass = pass } }, metatable)
end
