local t, i = {}, 6e7 while true do i = i + 2 t[i] = i end
