-- The start of every generated program. A variable's first letter gives its type, wherever it is declared.
function z(x) if x ~= x then return 7 end return x + 0 end -- hides the two deliberate differences: -0 and -nan
local function text(v)
  if type(v) == "number" then return tostring(z(v)) end
  if type(v) == "table" and not getmetatable(v) or type(v) == "function" then return type(v) end
  return type(v) == "string" and '"' .. v:gsub("%z", "@") .. '"' or tostring(v)
end
function show(...)
  local words = { ... }
  for i = 1, select("#", ...) do words[i] = text(words[i]) end
  print(table.concat(words, " "))
end
function dump(t)
  local entries = {}
  for k, v in pairs(t) do entries[#entries + 1] = text(k) .. "=" .. text(v) end
  table.sort(entries)
  return "{" .. table.concat(entries, ",") .. "}"
end
function trace(...) show("trace", ...) return ... end
function many(...) return ... end
function none() end
fuel = 60
function spent() fuel = fuel - 1 return fuel < 0 end
kept = {}
function keep(f) if #kept < 12 then kept[#kept + 1] = f end end

V = {}
function box(n) return setmetatable({ n = n }, V) end
local function open(v) return type(v) == "table" and rawget(v, "n") or tonumber(v) or 0 end
V.__index = function(_, key) return V[key] or type(key) == "number" and z(key * 2) or nil end
V.__add = function(a, b) return box(open(a) + open(b)) end
V.__sub = function(a, b) return box(open(a) - open(b)) end
V.__mul = function(a, b) return box(open(a) * open(b)) end
V.__div = function(a, b) return box(open(a) / z(open(b))) end
V.__mod = function(a, b) return box(open(a) - 2 * open(b)), "spare" end
V.__pow = function(a, b) return box(open(a) + 3 * open(b)) end
V.__unm = function(a) return box(-a.n) end
V.__concat = function(a, b) return box(open(a) * 10 + open(b)) end
V.__eq = function(a, b) return a.n == b.n and "yes" end
V.__lt = function(a, b) return a.n < b.n end
V.__len = function() return 99 end
V.__call = function(self, ...) return self.n, select("#", ...) end
V.__tostring = function(self) return "box " .. z(self.n) end
function V:plus(n, ...) return self.n + n, ... end
strict = setmetatable({}, {
  __index = function(_, key) error("no " .. text(key), 2) end,
  __newindex = function(t, key, value) if value == nil then error("nil", 2) end rawset(t, key, value) end,
  __metatable = "locked",
})

n1, n2, n3, n4 = 1, 2.5, -3, 10
s1, s2 = "hello world", "a,b;(c) 12"
a1, a2 = nil, false
l1, l2 = { 3, 1, 2 }, {}
m1, m2 = { x = 1, [10] = "ten" }, setmetatable({}, { __index = { y = 5, [20] = 6 } })
o1, o2 = box(1), box(2)
r = { n = 4, s = "field", inner = { n = 5 } }
function f1(a) return 1, 2 end
function f2() return 3 end
