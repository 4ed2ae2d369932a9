-- The bot plays behind the title screen. It runs to the right, and jumps at whatever is in the way.
local level = require "level"

local bot = {}

local function beetle_ahead(hero)
  for _, thing in ipairs(state.things) do
    local distance = thing.x - hero.x
    local is_near = distance > 0 and distance < 30 and math.abs(thing.y - hero.y) < hero.h
    if is_near and thing.kind == "beetle" and not thing.is_gone then return true end
  end
  return false
end

---@return BotInput
function bot.next_input()
  local hero = state.hero
  local floor_ahead = level.tile_at(hero.x + 2, hero.y + hero.h)
  local at_edge = not (floor_ahead.solid or floor_ahead.one_way)
  local at_obstacle = level.tile_at(hero.x + 24, hero.y).solid or level.tile_at(hero.x + 12, hero.y).hurts
  local jumps = hero.on_ground and (at_edge or at_obstacle or beetle_ahead(hero))
  return { x = 1, held = { jump = true }, pressed = { jump = jumps == true } }
end

return bot
