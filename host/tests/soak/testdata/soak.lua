-- The soak adds this to the shipped rules. It makes a season for two that does not end, and prints what happens in it.
local bot = require "bot"
local events = require "events"
local modes = require "modes"
local tuning = require "tuning"

modes.add { name = "soak", title = "Soak", season = true, players = 2, waves = 1000 }

-- Short waves bring many markets and bosses.
tuning.season_mode.waves_per_act = 2
tuning.season_mode.seconds = 6
tuning.season_mode.boss_seconds = 12

-- Each digit is answered. So the soak can tell that the run is being played, and that all earlier keys have been heard.
local DIGITS = { "1", "2", "3", "4", "5", "6" }
for _, digit in ipairs(DIGITS) do
  game.declare { buttons = { { name = "digit" .. digit, title = digit, keys = { digit } } } }
end

local function answer_digits()
  for _, digit in ipairs(DIGITS) do
    if input.pressed["digit" .. digit] then print(("heard %s at %d"):format(digit, game.tick)) end
  end
end

-- With --bot nobody could join, and nothing would be saved. So the bot works player 1's controls from here.
local function let_bot_steer(controls)
  local wish = bot.play()
  local pointer, held, pressed = wish.pointer or {}, wish.held or {}, wish.pressed or {}
  controls.x = math.max(-1, math.min(wish.x or 0, 1))
  controls.pointer.x, controls.pointer.y = pointer.x or 0, pointer.y or 0
  controls.pointer.active = pointer.active == true
  controls.held.secondary = held.secondary == true
  controls.pressed.primary, controls.pressed.secondary = pressed.primary == true, pressed.secondary == true
end

events.on("init", function()
  state.soak = { beat = 0, badge = { shape = "rect", x = 220, y = 380, w = 320, h = 360, color = "#ffffff20" } }
end)

events.on("input", function(controls)
  answer_digits()
  let_bot_steer(controls)
  state.lives = 3
  if game.tick % 100 == 1 then state.soak.beat = game.tick end
  if state.soak.note then print("noted " .. state.soak.note) end
  state.soak.note = nil
  if state.practice_key ~= "" and game.tick % 30 == 0 then print("the act is " .. state.season_mode.acts[1]) end
  if state.other_basket and input.players[2].pressed.secondary then print("player 2 dashes") end
end)

events.on("draw", function(layers) table.insert(layers.hud, state.soak.badge) end)

for _, name in ipairs { "rent_pay", "market_buy", "boss_strike" } do
  events.after(name, function() print(name) end)
end
