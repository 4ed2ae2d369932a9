-- A call or ... in brackets, "and" and "or" all work in the register of the local that it is assigned to.
local function last(a, b)
  local c = 3
  b = (math.max(a, b))
  return b, c
end
print(last(1, 2))
local function dots(...)
  local x, y = 1, 2
  x = (...)
  return x, y
end
print(dots(5))
local v, t = 1, {}
v = t.missing and 2
print(v)
