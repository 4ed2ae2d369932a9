local s = ("x"):rep(1e5) print(#s:gsub(".", s))
