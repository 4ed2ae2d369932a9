-- Numerals are read by Go's rules, and a for loop takes no string.
print(0010, "010" + 0, -"010", (pcall(function() return "1_0" + 0 end)))
print(pcall(function() for i = "1", "2" do print(i) end end))
