local entities = require "lib.entities"

local moving = entities.system { filter = entities.all("x", entities.any("speed", "wind")) }
function moving:process(e) e.x = e.x + (e.speed or e.wind) end

function init()
  local listing = entities.system { filter = entities.all "x" }
  function listing:before(a, b) return a.x < b.x end
  function listing:process(e) print(e.x, self.places[e]) end
  state.listing, state.tick = listing, 0
  state.world = entities.world(moving, listing, { x = 0.5, speed = 2 }, { x = 7.25 })
end

function step()
  state.tick = state.tick + 1
  if state.tick % 5 == 0 then state.world:add { x = state.tick, wind = -1 } end
  if state.tick == 12 then state.world:remove(moving) end
  if state.tick == 14 then state.world:add(moving) end
  if state.tick == 20 then state.world:remove(state.listing) end
  state.world:run()
  print(moving.members and #moving.members, moving.world == state.world)
end
