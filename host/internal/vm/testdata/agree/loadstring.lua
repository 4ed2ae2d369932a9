print(loadstring("return 1 + ...")(2), loadstring("")(), select("#", loadstring("return 1")))
local hidden = 5
shown = 6
print(loadstring("return hidden, shown")())
print(loadstring("local t = {} for i = 1, 3 do t[i] = function() return i % 2 .. #t end end return t[3]()")())
print(loadstring("return [[a\r\nb]]")() == "a\nb")

for _, name in ipairs { false, "=plain", "@file.lua", "one\ntwo", ("long "):rep(20), "@" .. ("x/"):rep(40), "" } do
  print(pcall(loadstring("local a\nreturn a.b", name or nil)))
end
local nothing, message = loadstring("\nreturn +", "=name")
print(nothing, message:match "^.-:2:")
print(pcall(loadstring("error('up', 2)")))
print(pcall(loadstring))

local function reader(...)
  local pieces = { ... }
  return function() return table.remove(pieces, 1) end
end
print(load(reader("return ", 4, "2", "", "junk"))())
print(pcall(load(reader("error 'here'"))))
print(load(reader({})))
print(load(function() error("no more", 0) end))
print(pcall(load, {}))
