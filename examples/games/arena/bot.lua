-- The bot plays both ships behind the title screen. They circle the arena's centre, and fire at the nearest enemy.
local arena = require "arena"

local bot = {}

local ORBIT = { width = 160, height = 110, ticks_per_radian = 70 }

local function controls_for(player)
  local controls = { joined = true }
  local ship = state.ships[player]
  if not ship then return controls end

  local phase = game.tick / ORBIT.ticks_per_radian + player * math.pi
  controls.x = (game.width / 2 + math.cos(phase) * ORBIT.width - ship.x) / 60
  controls.y = (game.height / 2 + math.sin(phase) * ORBIT.height - ship.y) / 60

  local target = arena.nearest(ship, state.enemies)
  if target and target.age >= 0 then
    local angle = arena.angle(ship, target)
    controls.aim_x, controls.aim_y = math.cos(angle), math.sin(angle)
  end
  return controls
end

---@return BotInput
function bot.next_input()
  return { players = { controls_for(1), controls_for(2) } }
end

return bot
