-- Goes from one fruit of the path to the next, and never dashes, dodges or leaves the path.
local bot = require "bot"
local heap = require "heap"
local pace = require "pace"
local shopper = require "bot_shopper"
local tuning = require "tuning"

local function next_fruit()
  for _, object in ipairs(state.objects) do
    if object.on_path and object.y < state.basket.y then return object end
  end
end

-- It shuts the lid as late as it can in a long gap. It pours a heap once it stands under the next fruit.
local function is_time_to_bank(fruit, distance)
  local basket = state.basket
  local seconds = (basket.y - fruit.y) / pace.fall_speed()
  if heap.height() > 0 then return math.abs(distance) < 5 and seconds > heap.height() / basket.heap.pour_speed end
  local spare = seconds - tuning.bank.shut_seconds
  return #basket.load > 2 and spare > 0.02 and spare < 0.06
end

local function towards(x)
  return (x - state.basket.x - bot.sliding_distance()) / (state.basket.speed / 60)
end

return function()
  if state.draft then return { pressed = { primary = true } } end
  if state.open_page then return shopper.press(state.open_page.name == "market" and "leave" or "done") end
  local fruit = next_fruit()
  if fruit then
    local banks = is_time_to_bank(fruit, fruit.bound_for - state.basket.x)
    return { x = towards(fruit.bound_for), pressed = { primary = banks } }
  end
  if state.wave.clock < 2 then return { x = towards(game.width / 2) } end -- The path begins there.
  return { pressed = { primary = heap.height() > 0 } }
end
