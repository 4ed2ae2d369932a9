-- Tether is an arena shooter for one player or two. Two ships that keep close have a beam between them.
-- Play it with: windfall --start --scripts examples/games/arena
-- A second player joins by pressing a button on a gamepad, or on the other half of the keyboard.
local bot = require "bot"
local enemies = require "enemies"
local picture = require "picture"
local ships = require "ships"
local sparks = require "sparks"
local weapons = require "weapons"

---@class (partial) State
---@field ships Ship[] They are keyed by the player's number.
---@field enemies Enemy[]
---@field bullets Bullet[]
---@field sparks Spark[]
---@field wave integer
---@field rest_seconds number The time until the next wave, once this one is cleared.
---@field lives integer The players share them.
---@field points integer

local LIVES = 4
local REST_SECONDS = 2.5

game.declare {
  modes = { { name = "waves", title = "Play", about = "Hold out alone, or with a friend" } },
  music = "calm",
  players = 2,
  aim = "Aim",
  primary = false,
  secondary = false,
  buttons = {
    { name = "fire", title = "Fire", keys = "Space", keys2 = "Enter", mouse = "left", pad = { "A", "RT" } },
    { name = "dash", title = "Dash", keys = "Shift", keys2 = "Right Shift", mouse = "right", pad = { "B", "LT" } },
  },
  options = { { name = "pace", title = "Enemy speed", default = 1, min = 0.5, max = 2, step = 0.25 } },
}

function init()
  state.ships = {}
  state.enemies = {}
  state.bullets = {}
  state.sparks = {}
  state.wave = 0
  state.rest_seconds = REST_SECONDS
  state.lives = LIVES
  state.points = 0
  ships.launch(1)
end

local function start_wave()
  state.wave = state.wave + 1
  state.rest_seconds = REST_SECONDS
  enemies.spawn_wave(state.wave)
  game.play("wave")
  if state.wave > (game.saved.best_wave or 0) then game.save("best_wave", state.wave) end
end

---@param dt number
function update(dt)
  ships.update(dt)
  weapons.update(dt)
  enemies.update(dt)
  sparks.update(dt)

  local resting = #state.enemies == 0
  -- Asking for the music that is playing already changes nothing, so this can be said in every step.
  game.music(resting and "calm" or "battle", { fade = 1 })
  if resting then state.rest_seconds = state.rest_seconds - dt end
  if state.rest_seconds <= 0 then start_wave() end
  if state.lives <= 0 then
    game.finish { score = state.points, title = "Overrun", summary = "Wave " .. state.wave }
  end
end

---A race takes its lead from `score`.
---@return table<string, number>
function counters()
  return { score = state.points }
end

snapshot = picture.everything
hitboxes = picture.hitboxes
autoplay = bot.next_input
