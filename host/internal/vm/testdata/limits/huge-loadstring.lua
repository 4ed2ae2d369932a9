while true do pcall(loadstring, ("f(function() end) "):rep(2e4)) end
