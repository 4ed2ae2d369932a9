-- Most of the library is off in its arguments, if not in its results.
print(("%5.2s|%g|%i|%5s"):format("abc", 0.1 + 0.2, 3.9, 1 / 3), string.len(1 / 3), ("é"):upper())
print(math.floor("010"), math.modf(1 / 0), math.fmod(-5, 3), tonumber("1e1"), tonumber("ff", 16))
print(("THE (quick) fox"):find("%f[%a]%a+", 5), ("abc"):gsub("", "-"))
local t = { 3, 1, 2 }
t[#t] = nil
table.sort(t)
print(table.remove(t), #t, select(-1, "a", "b"))
