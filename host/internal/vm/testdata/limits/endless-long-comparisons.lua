local a, b = ("x"):rep(8e6), ("x"):rep(8e6) while a <= b do end
