-- This is a whole game: reach as many stars as you can before the time is up.
-- Edit and save this file while you play, and the run continues with your change. In the game, F1 lists all the keys.
local SPEED = 450
local SECONDS = 20
local STAR = { 0, -28, 8, -8, 28, 0, 8, 8, 0, 28, -8, 8, -28, 0, -8, -8 }

local function new_star()
  return { x = math.random(80, game.width - 80), y = math.random(140, game.height - 80) }
end

-- A run begins here. Keep everything that changes in `state`. Then a reload keeps it, and a rewind restores it.
function init()
  state.player = { x = game.width / 2, y = game.height / 2 }
  state.star = new_star()
  state.score = 0
  state.seconds_left = SECONDS
end

-- This runs 60 times a second.
---@param dt number
function update(dt)
  local player = state.player
  player.prev_x, player.prev_y = player.x, player.y
  player.x = math.max(0, math.min(player.x + input.x * SPEED * dt, game.width))
  player.y = math.max(0, math.min(player.y + input.y * SPEED * dt, game.height))

  local distance = math.sqrt((player.x - state.star.x) ^ 2 + (player.y - state.star.y) ^ 2)
  if distance < 50 then
    state.score = state.score + 1
    state.star = new_star()
    game.play("coin")
  end

  state.seconds_left = state.seconds_left - dt
  if state.seconds_left <= 0 then game.finish { score = state.score } end
end

-- This returns what to draw, from back to front. With `prev_x` and `prev_y`, a thing moves smoothly on any screen.
function snapshot()
  local player, star = state.player, state.star
  return {
    { shape = "rect", x = 640, y = 360, w = 1280, h = 720, color = "#1a1642", bottom_color = "#5c386c" },
    { shape = "polygon", x = star.x, y = star.y, points = STAR, color = "gold" },
    { shape = "circle", x = player.x, y = player.y, prev_x = player.prev_x, prev_y = player.prev_y, r = 30 },
    {
      hide_in = "title",
      { text = "Stars: " .. state.score, x = 40, y = 50, size = 40, align = "left" },
      { text = math.max(0, math.ceil(state.seconds_left)), x = 1240, y = 50, size = 40, align = "right" },
    },
  }
end
