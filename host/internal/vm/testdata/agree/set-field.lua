-- The main loop sets most fields itself. These are the cases on both sides of that shortcut.
local function show(t)
  local names = {}
  for name, value in pairs(t) do names[#names + 1] = name .. "=" .. tostring(value) end
  table.sort(names)
  print(table.concat(names, " "))
end

local plain = { a = 1 }
plain.a, plain.b, plain.c = 2, false, 3
plain.c = nil
show(plain)

-- pairs has now given the table an index, which must learn of each new name once.
for round = 1, 40 do
  plain.a = round
  plain.d = round
  if round % 3 == 0 then plain.a = nil end
  next(plain)
end
plain.e = 5
show(plain)

local guarded = setmetatable({ own = false }, { __newindex = function(_, name) print("asked for " .. name) end })
guarded.own = 1
guarded.other = 2
guarded.own = nil
guarded.own = 3
show(guarded)

local sparse = { [1000] = 1, a = 1 }
sparse.a, sparse.b = 2, 3
show(sparse)

_G.fresh = 1
_G.fresh = 2
print(_G.fresh, (pcall(function() local text = "a"; text.b = 1 end)))
