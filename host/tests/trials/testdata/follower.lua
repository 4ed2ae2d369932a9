-- Goes from one fruit of the path to the next, and never dashes, dodges or leaves the path.
local pace = require "pace"
local tuning = require "tuning"

return function()
  if state.draft then return { pressed = { primary = true } } end
  local basket = state.basket
  for _, object in ipairs(state.objects) do
    if object.on_path and object.y < basket.y then
      local spare = (basket.y - object.y) / pace.fall_speed() - tuning.bank.shut_seconds
      -- Once the basket has more than a rest's worth, it banks as late as it can in the next long gap.
      local is_time = #basket.load > tuning.path.fruit_per_rest and spare > 0.02 and spare < 0.06
      local distance = object.bound_for - basket.x
      return { x = distance / (basket.speed / 60), pressed = { primary = is_time } }
    end
  end
  if state.wave.clock < 2 then return { x = (game.width / 2 - basket.x) / 10 } end -- where the path begins
end
