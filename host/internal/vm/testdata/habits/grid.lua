local new_world = require "lib.grid"

function init()
  local world, bounces = new_world(), 0
  state.world, state.ball = world, { speed = 1 }
  world:put(state.ball, -2)
  world:put({ response = "pass" }, 1)
  world:put({ response = "bounce" }, 5)
  world:put({ response = "stop" }, -6)
  function world.responses.bounce(from)
    bounces, state.ball.speed = bounces + 1, -1
    print("bounce", bounces)
    return from
  end
  state.choose = function(other) return other.response end
end

function step()
  local world, ball = state.world, state.ball
  print(world:move(ball, world.places[ball] + ball.speed, state.choose))
end
