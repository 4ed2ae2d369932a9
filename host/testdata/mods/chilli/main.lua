local effects, events, kinds = require "effects", require "events", require "kinds"
local maths, palette, path = require "maths", require "palette", require "path"
local score, timer, tuning = require "score", require "timer", require "tuning"

tuning.chilli = { chance = 0.35, seconds = 9, reload = 0.16, speed = 900, radius = 12, points = 30, haste = 1.25 }
local numbers = tuning.chilli

-- Other mods add a function(shot) here, which returns true if the shot has hit something of theirs.
local chilli = { targets = {} }

function chilli.ignite()
  state.chilli.left = numbers.seconds
end

kinds.chilli = { role = "gift", radius = 26, fall = 0.7, sound = "perk", caught = chilli.ignite }

events.on("init", function()
  state.chilli = { left = 0, reload = 0, shots = {} }
end)

events.on("rest", function(rest)
  if maths.chance(numbers.chance) then path.anywhere("chilli", rest.x, 0.3) end
end)

events.on("measure", function(basket)
  if state.chilli.left > 0 then basket.speed = basket.speed * numbers.haste end
end)

-- Shots would hang in the air through the draft, which has no steps.
events.on("wave", function()
  state.chilli.shots = {}
end)

local function hits_hazard(shot)
  for _, object in ipairs(state.objects) do
    local kind = kinds[object.kind]
    local reach = kind.radius + numbers.radius
    if kind.role == "hazard" and not object.gone and (object.x - shot.x) ^ 2 + (object.y - shot.y) ^ 2 < reach ^ 2 then
      object.gone = true
      effects.burst(object, 14, palette.gold)
      score.bonus(numbers.points, object)
      game.play("bounce", { pitch = 1.5 })
      return true
    end
  end
end
table.insert(chilli.targets, hits_hazard)

local function hits(shot)
  for _, target in ipairs(chilli.targets) do
    if target(shot) then return true end
  end
end

events.on("step", function(dt)
  local own, basket = state.chilli, state.basket
  own.left, own.reload = timer.count_down(own.left, dt), timer.count_down(own.reload, dt)
  -- Both buttons are taken, so Up is the trigger; a dash fires too, for the mouse.
  if own.left > 0 and own.reload == 0 and (input.y < -0.5 or input.held.secondary) then
    own.reload = numbers.reload
    table.insert(own.shots, { x = basket.x, y = basket.y - 20 })
    game.play("tick", { pitch = maths.random_between(1.4, 1.8) })
  end
  for i = #own.shots, 1, -1 do
    local shot = own.shots[i]
    shot.prev_y, shot.y = shot.y, shot.y - numbers.speed * dt
    if shot.y < 40 or hits(shot) then table.remove(own.shots, i) end
  end
end)

events.on("draw", function(layers)
  local own, basket = state.chilli, state.basket
  for _, shot in ipairs(own.shots) do
    table.insert(layers.field, {
      shape = "rect", x = shot.x, y = shot.y, prev_y = shot.prev_y, w = 14, h = 44, corner = 7,
      color = palette.gold, bottom_color = "#ff402000",
    })
  end
  if own.left == 0 then return end
  for i = -2, 2 do
    local height = 34 + 12 * math.sin(game.tick * 0.4 + i * 2)
    table.insert(layers.back, {
      shape = "rect", x = basket.x + i * basket.width / 5, y = basket.y - height / 2, w = 22, h = height, corner = 11,
      color = palette.gold, bottom_color = "#ff4020",
    })
  end
  local width = 160 * timer.share(own.left, numbers.seconds)
  table.insert(layers.hud, {
    { sprite = "chilli", x = 44, y = 140, scale = 0.7 },
    { shape = "rect", x = 150, y = 140, w = 168, h = 22, corner = 11, color = palette.panel },
    { shape = "rect", x = 70 + width / 2, y = 140, w = width, h = 14, corner = 7, color = palette.red },
    { text = game.binding("y") .. " shoots", x = 70, y = 170, size = 20, align = "left", outline_color = palette.ink },
  })
end)

events.on("hitboxes", function(items)
  for _, shot in ipairs(state.chilli.shots) do
    table.insert(items, { shape = "circle", x = shot.x, y = shot.y, r = numbers.radius, stroke = 2, color = "yellow" })
  end
end)

return chilli
