local s = ("x"):rep(9e6) print(#("%s%q"):format(s, s))
