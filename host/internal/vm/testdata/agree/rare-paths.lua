-- What the generated programs seldom or never do.
local function try(...) print(pcall(...)) end
local t = {}

try(function() t() end)
try(function() for _ in t do end end)
try(function() for _ in nil do end end)
try(function() t[nil] = 1 end)
try(function() return { [0 / 0] = 1 } end)
try(rawset, t, nil, 1)
try(function() local loop = {} setmetatable(loop, { __index = loop }) return loop.x end)
try(function() local loop = { [9] = 1 } setmetatable(loop, { __index = loop }) return loop[8] end)
try(function() local loop = {} setmetatable(loop, { __newindex = loop }) loop[1] = 1 end)
try(function() setmetatable({}, { __newindex = t })[7] = "behind" return t[7] end)
try(function() return { upper = string.upper }, ({ upper = string.upper }):upper() end)
try(function() ("text").x = 1 end)
try(function() return 1 < "2" end)
try(function() return getmetatable(setmetatable({}, { __metatable = false })) end)
try(setmetatable, {}, 1)
try(assert, false, 1.5)
try(assert, nil, {})
try(select, -2, 1)
try(tonumber, "1", 37)
try(error)
print(xpcall(error, error))
print(xpcall(error, nil))
print(xpcall(function(...) return select("#", ...), 2 end, print, "ignored"))

try(string.format, "%------d", 1)
try(string.format, "%100d", 1)
try(string.format, "%y", 1)
try(string.format, "%", 1)
try(string.format, "%x %d %u %5c|%#o %#.0f %#g %.0e", 2 ^ 63, 2 ^ 63, -1, 65, 8, 1, 1, 12345)
try(string.format, "%5.1f|%-05d|%+.0d|%q", 1 / 0, 3, 0, "\r\0")
try(string.gsub, "a", "a", true)
try(string.gsub, "a", "a", { a = {} })
try(function() return ("a"):gsub("a", "%"):byte() end)
try(string.match, "a", ("(a?)"):rep(33))
try(string.char, 256)
print(("x"):rep(300):sub(5, 6), ("abc"):sub(0), ("abc"):sub(-9, -2), ("abc"):find("", 9), ("a.c"):find(".", 1, true))
for word in ("^a ^b"):gfind("^%a") do print(word) end

try(table.insert, t, 1, 2, 3)
try(table.concat, { 1, {} })
try(function() local l = { "a" } table.insert(l, 0, "z") table.insert(l, 9, "y") return l[0], l[1], l[2], l[9] end)
print(table.foreach({ 5, 6, 7 }, function(k, v) return v == 6 and k or nil end), table.foreach({}, print))
print(table.foreachi({ 5, 6, 7 }, function(i, v) return v == 7 and i or nil end), table.foreachi({ 1 }, print))
math.randomseed(5)
local first = math.random(1000)
math.randomseed(5)
print(first == math.random(1000), pcall(math.random, 1, 2, 3))

local strings = getmetatable("")
function strings.__call(s, i) return s:sub(i, i) end
function strings.__unm(s) return s:reverse() end
function strings.__mod(s, values) return s:format(unpack(values)) end
function strings.__index(s, key) return string[key] or s:byte(key) end
print(("abc")(2), -"abc", -"2", "%d-%d" % { 1, 2 }, ("abc")[1])
tostring = function() return {} end
local _, message = pcall(print, 1)
tostring = function(value) return value end
print(message)
