-- local f = function is compiled as local function f.
local f = "the outer f"
local f = function() return f end
print(type(f()))
