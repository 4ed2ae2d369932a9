-- % is worked out exactly, and not as a - floor(a / b) * b.
local one, huge = 1, 1e17
print(one % 0.1, huge % 3, -7 % 3, 5.5 % -2)
