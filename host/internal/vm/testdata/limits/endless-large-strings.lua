local t, s = {}, ("x"):rep(8e6) while true do t[#t + 1] = s .. #t end
