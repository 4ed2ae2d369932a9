local tools = require "lib.tools"

function init()
  state.tick = 0
  state.warn = tools.once(tools.bind(print, "only once"))
  state.half = tools.remember(function(n)
    print("working on", n)
    return n % 2 == 0 and n / 2
  end)
  state.shape = tools.serial(tools.short "n => n * 1.5", math.floor, tools.bind(math.min, 20))
end

function step()
  state.tick = state.tick + 1
  if state.tick > 5 then state.warn(state.tick) end
  if state.tick % 7 == 0 then state.shape = tools.serial(state.shape, tools.short("n => n + " .. state.tick)) end
  print(state.half(state.tick % 5), state.shape(state.tick))
end
