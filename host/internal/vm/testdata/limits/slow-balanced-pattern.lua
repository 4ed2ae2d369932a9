print(pcall(string.gsub, ("("):rep(1e6), "%b()", ""))
