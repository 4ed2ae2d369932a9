-- Little but the operations that go through Go: constructors, t[k] = v, #, %, ^, .., pairs and the library.
function init() end

function update()
  local list, by_name, total = {}, {}, 0
  for i = 1, 500 do
    list[#list + 1] = { x = i % 7, y = math.sin(i), name = "n" .. i }
  end
  for i, item in ipairs(list) do
    by_name[item.name] = (item.x ^ 2 + item.y ^ 2) ^ 0.5
    list[i] = item.x
  end
  for _, length in pairs(by_name) do total = total + math.floor(length) end
  state.total = total
end
