-- A caught error detaches closures from the locals of functions that are still running.
local n = 0
local function bump() n = n + 1 end
pcall(function() return n.x end)
xpcall(error, bump)
bump()
print(n)
