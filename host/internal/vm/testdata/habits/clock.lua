local Clock = require "lib.clock"

local function greet() print "hello" end

function init()
  local clock, door = Clock(), { y = 0 }
  state.clock, state.door = clock, door
  clock:after(3, greet)
  for i = 1, 3 do
    clock:after(4 * i, function() clock:glide(5, door, "y", 10 * i, i == 2 and "steep" or "reverse steep") end)
  end
  local doomed = clock:after(20, error)
  clock:every(3, function(left)
    print("left", left)
    if left == 2 then clock.running[doomed] = nil end
  end, 6)
end

function step()
  state.clock:tick()
  print(("%.9g"):format(state.door.y))
end
