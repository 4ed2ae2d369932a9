-- Every positive whole key goes into the array, so # gives the largest.
local t = { "a" }
t[1000] = "far"
print(#t, t[1000], rawget(t, 1000), getmetatable(t))
table.insert(t, "b")
print(t[2])

-- Such a table follows its metatable like any other, even when that changes later.
local Set = { __index = { size = 3 } }
local sparse, dense = setmetatable({ [10] = true }, Set), setmetatable({ true }, Set)
function Set.__eq() return true end
Set["__" .. "add"] = function() return "sum" end
rawset(Set, "__call", function() return "called" end)
print(sparse[10], sparse.size, sparse == dense, sparse + sparse, sparse(), getmetatable(sparse) == Set)
Set.__eq, Set.__index = nil, function(_, key) return key end
print(sparse == dense, sparse[10], sparse[11])
