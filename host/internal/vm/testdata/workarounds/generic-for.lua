-- The header of a generic for leaves old values in the places that it does not fill, and drops others.
do local _, _, _ = 2, 2, 2 end
for k in next, { 1, 2, 3 } do print(k) end
local function start() return { 1, 2, 3 }, 2 end
for k in next, start() do print(k) end
