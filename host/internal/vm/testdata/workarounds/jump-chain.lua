-- A loop that starts with a bare jump lands in the wrong place.
for _, v in ipairs { 1, 2, 3 } do
  if false then print("never") end
  print(v)
end
for _ in pairs { 1 } do break end
print("done")
