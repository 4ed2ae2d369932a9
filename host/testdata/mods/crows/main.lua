local events, kinds, timer, tuning = require "events", require "kinds", require "timer", require "tuning"
local Crow, view = require "crow", require "view"

tuning.crows = {
  gap = 5, speed = 200, dive_speed = 750, aim_seconds = 0.7, egg_gap = 2.5, tempting_load = 4, radius = 34,
  points = 150,
}

kinds.egg = { role = "hazard", radius = 14, fall = 0.9 }

events.on("init", function()
  state.crows = { flock = {}, wait = 2, stunned = 0 }
end)

events.on("wave", function()
  state.crows.flock = {}
end)

events.on("step", function(dt)
  local own = state.crows
  own.wait = timer.count_down(own.wait, dt)
  if own.wait == 0 then
    own.wait = tuning.crows.gap
    table.insert(own.flock, Crow.new())
  end
  for i = #own.flock, 1, -1 do
    local crow = own.flock[i]
    if crow.gone then table.remove(own.flock, i) else crow:update(dt) end
  end
end)

-- An egg only makes a mess: it spills the load, and costs no life.
events.on("hit", function(hit)
  if hit.object.kind == "egg" then hit.lives = 0 end
end)

events.on("draw", view.draw)
events.on("hitboxes", view.hitboxes)

local has_chilli, chilli = pcall(require, "chilli")
if has_chilli then
  table.insert(chilli.targets, function(shot)
    for _, crow in ipairs(state.crows.flock) do
      if not crow.gone and (crow.x - shot.x) ^ 2 + (crow.y - shot.y) ^ 2 < tuning.crows.radius ^ 2 then
        crow:stun()
        return true
      end
    end
  end)
end
