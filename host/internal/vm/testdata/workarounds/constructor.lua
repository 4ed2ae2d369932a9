-- A constructor spreads a call that has a key, and counts wrongly around each fiftieth item.
local function two() return 7, 8 end
print(#{ 1, x = two() })
local t = {
  1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 1, 2, 3, 4, 5, 6, 7, 8, 9, 20, 1, 2, 3, 4, 5, 6, 7, 8, 9, 30,
  1, 2, 3, 4, 5, 6, 7, 8, 9, 40, 1, 2, 3, 4, 5, 6, 7, 8, 9, 50, x = two(), two(),
}
print(#t, t[1], t[51], t.x)
