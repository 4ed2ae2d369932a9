local effects, events, modes = require "effects", require "events", require "modes"
local objects, palette, timer, tuning = require "objects", require "palette", require "timer", require "tuning"
local chilli, crow_view = require "chilli", require "crows.view"

tuning.siege = { health = 12, radius = 80, egg_gap = 1.5 }

events.on("init", function()
  state.siege = { health = tuning.siege.health }
end)

events.on("wave", function(wave)
  if wave.number == modes.last_wave() then
    state.siege.king = { x = 640, y = 230, heading = 1, age = 0, wait = 2 }
  end
end)

events.on("step", function(dt)
  local king = state.siege.king
  if not king then return end
  chilli.ignite()
  king.age, king.wait = king.age + dt, timer.count_down(king.wait, dt)
  king.prev_x, king.x = king.x, 640 + 450 * math.sin(king.age * 0.7)
  king.heading = king.x > king.prev_x and 1 or -1
  if king.wait == 0 then
    king.wait = tuning.siege.egg_gap
    for slant = -0.4, 0.4, 0.4 do objects.drop { kind = "egg", x = king.x, slant = slant }.y = king.y end
  end
end)

table.insert(chilli.targets, function(shot)
  local own = state.siege
  local king = own.king
  if not king or (king.x - shot.x) ^ 2 + (king.y - shot.y) ^ 2 > tuning.siege.radius ^ 2 then return end
  own.health = own.health - 1
  effects.burst(shot, 8, palette.red)
  if own.health == 0 then
    effects.throw("crow_up", king, nil, 2.5)
    game.shake(30)
    own.king = nil
    -- Nothing ends a wave early, so run its clock out.
    state.wave.clock = tuning.wave.seconds
  end
  return true
end)

events.on("draw", function(layers)
  local king = state.siege.king
  if not king then return end
  table.insert(layers.field, {
    crow_view.bird(king, 2.5),
    { sprite = "golden", x = king.x + king.heading * 55, y = king.y - 62, scale = 0.8 },
  })
  local width = 400 * state.siege.health / tuning.siege.health
  table.insert(layers.hud, {
    { shape = "rect", x = 640, y = 70, w = 408, h = 20, corner = 10, color = palette.panel },
    { shape = "rect", x = 440 + width / 2, y = 70, w = width, h = 12, corner = 6, color = palette.violet },
  })
end)
