-- break leaves closures pointing at registers that are then used for something else.
local f
while true do
  do
    local v = "kept"
    f = function() return v end
    break
  end
end
local _, _, _ = 1, 2, 3
print(f())
