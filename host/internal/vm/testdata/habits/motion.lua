local motion = require "lib.motion"

function init()
  local steps_seen = 0
  state.moves, state.ball, state.door = motion.group(), { x = 0 }, { x = 10 }
  state.moves:move(state.ball, 7, 100, "square")
    :each_step(function() steps_seen = steps_seen + 1 end)
    :when_done(function() print("first", steps_seen) end)
    :when_done(function() state.moves:move(state.door, 5, 0, math.sqrt) end)
    :and_then(state.ball, 9, -20, "wave")
end

function step()
  state.moves:advance()
  local move = state.moves[state.ball]
  print(("%.9g %.9g"):format(state.ball.x, state.door.x), move and move.curve == motion.curves.wave)
end
