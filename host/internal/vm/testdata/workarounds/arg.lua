-- A tail call loses the arg table.
local function count(_, _, ...) return arg end
local function tail() return count(1, 2, "a", nil) end
print(tail().n, tail()[1])
