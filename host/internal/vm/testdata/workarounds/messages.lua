-- Messages name no variable, and count levels wrongly.
local function try(f) print((select(2, pcall(f)):gsub("^.-:", ""))) end
local basket = {}
try(function() return basket.lid.angle end)
try(function() return basket.x + 1 end)
try(function() basket:shut() end)
try(function() local name return "a" .. name end)
try(function() return #score end)
try(function() return basket < basket end)
try(function() return -basket, basket() end)
try(function() return ("x"):rep({}) end)
try(function()
  setmetatable({}, { __newindex = function() error("read only", 2) end })[1] = 1
end)
