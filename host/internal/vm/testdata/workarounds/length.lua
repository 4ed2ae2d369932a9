-- # asks a table's __len, as only Lua 5.2 does.
print(#setmetatable({ 1 }, { __len = function() return 9 end }))
