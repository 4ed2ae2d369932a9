-- Curves are compiled from formulas. A group is a list that is also keyed by subjects, and callbacks are chained.
local motion = { curves = {} }
motion.__index = motion

for name, formula in pairs { square = "t * t", wave = "1 - math.cos(t * math.pi / 2)" } do
  motion.curves[name] = (loadstring or load)("return function(t) return " .. formula .. " end")()
end

local Move = {}
Move.__index = Move

local function chaining(field)
  return function(move, callback)
    local earlier = move[field]
    move[field] = earlier and function() earlier() callback() end or callback
    return move
  end
end
Move.when_done, Move.each_step = chaining "done", chaining "stepped"

function Move:and_then(...)
  local arguments = { ... }
  return self:when_done(function() self.group:move(unpack(arguments)) end)
end

function motion.group() return setmetatable({}, motion) end

function motion:move(subject, steps, goal, curve)
  local move = { group = self, subject = subject, steps = steps, at = 0, from = subject.x, goal = goal }
  move.curve = motion.curves[curve] or curve
  self[subject], self[#self + 1] = move, setmetatable(move, Move)
  return move
end

function motion:advance()
  for i = #self, 1, -1 do
    local move = self[i]
    move.at = move.at + 1
    move.subject.x = move.from + (move.goal - move.from) * move.curve(move.at / move.steps)
    if move.stepped then move.stepped() end
    if move.at == move.steps then
      self[table.remove(self, i).subject] = nil
      if move.done then move.done() end
    end
  end
end

local shared = motion.group()
return setmetatable({
  move = function(...) return shared:move(...) end,
  advance = function() return shared:advance() end,
}, motion)
