-- Every method of a swarm, on numbers that round. Any difference between CPUs shows in the state's hash.
local function around(middle, spread) return middle + (math.random() - 0.5) * spread end

function init() state.shots, state.rocks, state.hits = game.swarm(), game.swarm(), 0 end

function autoplay() return { x = math.sin(game.tick / 9) } end

function update(dt)
  local shots, rocks = state.shots, state.rocks
  for _ = 1, 5 do
    shots:add { x = 640, y = 700, vx = around(input.x * 200, 300), vy = around(-500, 200), r = 2, life = around(2, 1) }
  end
  rocks:add { x = around(640, 900), y = 0, vy = around(90, 60), r = around(14, 20), color = "peru", tag = game.tick }
  shots:move(dt, 33.3, 210.7)
  rocks:move(dt)
  shots:age(dt)
  local ours, theirs = shots:overlapping(rocks)
  for k = 1, #ours do
    local rock = rocks:get(theirs[k])
    shots:set(ours[k], { life = 0 })
    rocks:set(theirs[k], { r = rock.r * 0.7, vx = rock.vx + shots:get(ours[k]).vx / 7 })
  end
  state.hits = state.hits + #ours + #rocks:overlapping(rocks) + #shots:overlapping { x = 600, y = 300, r = 77.7 }
  shots:cull()
  rocks:cull { x = 640, y = 150, w = 1280, h = 300 }
end

function snapshot()
  return { { swarm = state.shots, shape = "circle", r = 2, fade = 1 }, { swarm = state.rocks, sprite = "burr" } }
end
