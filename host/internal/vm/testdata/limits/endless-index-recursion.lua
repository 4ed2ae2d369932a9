print(pcall(function() return setmetatable({}, { __index = function(t, k) return t[k] .. "" end }).x end))
