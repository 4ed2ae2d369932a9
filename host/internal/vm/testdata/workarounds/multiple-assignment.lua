-- A local is written before the later values are read, and mixed targets get each other's values.
local a, b, t, i = 1, 2, {}, 1
a, b = b, a
g, t.x, t[i], i = a, b, "at one", i + 1
print(a, b, g, t.x, t[1], i)
