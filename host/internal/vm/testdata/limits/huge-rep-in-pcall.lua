print(pcall(string.rep, "xy", 2 ^ 62))
