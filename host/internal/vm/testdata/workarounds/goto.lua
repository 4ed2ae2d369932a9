-- goto detaches every closure from its locals. It is no part of Lua 5.1: the output is by the rules of 5.2.
local total, kept = 0, {}
local function add(n) total = total + n end
for i = 1, 4 do
  if i == 2 then goto continue end
  local square = i * i
  kept[#kept + 1] = function() return square end
  for j = 1, 3 do
    if j == 2 then goto continue end
    add(j)
    ::continue::
  end
  if i == 3 then goto continue end
  add(100)
  ::continue::
end
print(total, kept[1](), kept[2](), kept[3]())

local n = 0
::again::
local mine = n
kept[n + 1] = function() mine = mine + 10 return mine end
n = n + 1
if n < 3 then goto again end
print(kept[1](), kept[2](), kept[3](), mine)

while true do
  local v = "inner"
  do
    local w = "most"
    kept[1] = function() add(1) return v .. w end
    goto out
  end
end
::out::
local _, _, _ = 1, 2, 3
print(kept[1](), total)
