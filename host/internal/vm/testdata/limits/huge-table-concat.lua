local t, s = {}, ("x"):rep(1e6) for i = 1, 5000 do t[i] = s end print(#table.concat(t))
