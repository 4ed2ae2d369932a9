local kinds, palette, tuning = require "kinds", require "palette", require "tuning"

local view = {}

function view.bird(crow, scale)
  return {
    sprite = crow.age * 6 % 2 < 1 and "crow_up" or "crow_down", scale = scale, stretch_x = crow.heading,
    x = crow.x, y = crow.y, prev_x = crow.prev_x, prev_y = crow.prev_y,
    angle = crow.phase == "dive" and crow.heading * 0.8 or 0,
  }
end

function view.draw(layers)
  for _, crow in ipairs(state.crows.flock) do
    -- The fruit's mod may have been switched off since the theft.
    local loot = kinds[crow.loot]
    table.insert(layers.field, {
      view.bird(crow),
      loot and { sprite = loot.sprite or crow.loot, x = crow.x, y = crow.y + 30, scale = 0.6 } or false,
      crow.phase == "aim" and { text = "!", x = crow.x, y = crow.y - 50, size = 44, color = palette.red },
    })
  end
end

function view.hitboxes(items)
  for _, crow in ipairs(state.crows.flock) do
    table.insert(items, { shape = "circle", x = crow.x, y = crow.y, r = tuning.crows.radius, stroke = 2 })
  end
end

return view
