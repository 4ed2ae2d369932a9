-- .. writes numbers with all their digits.
print("score " .. 0.1 * 3, 1e15 .. "", 2 ^ 63 .. "")
