-- Moves as autoplay() does, but banks every catch as soon as the lid allows.
local bot = require "bot"

return function()
  local step = bot.play()
  step.pressed.primary = true
  return step
end
