-- This file has the two ways to destroy an enemy: bullets, and the tether between the ships.
local arena = require "arena"

local weapons = {}

---@class Bullet: Body
---@field player integer
---@field angle number
---@field is_spent? boolean

local BULLET_SPEED = 900
local RELOAD_SECONDS = 0.13
local SCATTER = 0.08 -- In radians.
local TETHER_REACH = 340
local TETHER_BONUS = 2 -- An enemy that the tether cuts is worth this many times its points.

---Returns the ships at the tether's ends, or nothing if there is no tether.
---@return Ship?, Ship?
function weapons.tether()
  local a, b = state.ships[1], state.ships[2]
  if b and arena.distance(a, b) <= TETHER_REACH then return a, b end
end

local function fire(ship, dt)
  local controls = input.players[ship.player]
  local wants_to = controls.held.fire or controls.aim_x ~= 0 or controls.aim_y ~= 0
  ship.reload_seconds = ship.reload_seconds - dt
  if not wants_to or ship.reload_seconds > 0 then return end

  ship.reload_seconds = RELOAD_SECONDS
  arena.play("shot", ship)
  local angle = ship.angle + (math.random() - 0.5) * SCATTER
  table.insert(state.bullets, {
    player = ship.player, x = ship.x, y = ship.y, radius = 6, angle = angle,
    vx = math.cos(angle) * BULLET_SPEED, vy = math.sin(angle) * BULLET_SPEED,
  })
end

---@param dt number
function weapons.update(dt)
  for _, ship in pairs(state.ships) do fire(ship, dt) end

  local flying = {}
  for _, bullet in ipairs(state.bullets) do
    if not bullet.is_spent and not arena.move(bullet, dt) then table.insert(flying, bullet) end
  end
  state.bullets = flying

  -- The hum rises as the tether stretches, which warns that it is about to break.
  local a, b = weapons.tether()
  if a and b then
    game.loop("hum", { pitch = 1 + arena.distance(a, b) / TETHER_REACH })
  else
    game.stop("hum")
  end
end

---Tests an enemy against the weapons, and uses up a bullet that hits it.
---@param enemy Body
---@return integer? bonus What to multiply its points by, or nil if it was not hit.
function weapons.strike(enemy)
  local a, b = weapons.tether()
  if a and b and arena.distance_to_segment(enemy, a, b) < enemy.radius then return TETHER_BONUS end
  for _, bullet in ipairs(state.bullets) do
    if not bullet.is_spent and arena.distance(bullet, enemy) < bullet.radius + enemy.radius then
      bullet.is_spent = true
      return 1
    end
  end
end

return weapons
