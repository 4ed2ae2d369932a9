-- This file steers the players' ships. Speeds are in units a second.
local arena = require "arena"
local sparks = require "sparks"

local ships = {}

---@class Ship: Body
---@field player integer
---@field angle number Where it points, and so where it fires.
---@field safe_seconds number Nothing hurts it for this long.
---@field dash_seconds number The time until it can dash again.
---@field reload_seconds number The time until it can fire again.

ships.COLORS = { "#30e0ff", "#ffc030" }

local SPEED = 330
local GRIP = 10 -- The higher this is, the less a ship slides.
local DASH = { speed = 1300, safe_seconds = 0.3, every_seconds = 1.2 }
local SAFE_AFTER_HIT_SECONDS = 2

---Brings a player's ship into the arena.
---@param player integer
function ships.launch(player)
  state.ships[player] = {
    player = player, x = game.width / 2 + (player - 1.5) * 160, y = game.height / 2, vx = 0, vy = 0, radius = 12,
    angle = -math.pi / 2, safe_seconds = SAFE_AFTER_HIT_SECONDS, dash_seconds = 0, reload_seconds = 0,
  }
end

---@param ship Ship
function ships.wreck(ship)
  arena.play("wreck", ship)
  game.shake(18)
  sparks.burst(ship, ships.COLORS[ship.player], 40)
  ship.safe_seconds = SAFE_AFTER_HIT_SECONDS
  state.lives = state.lives - 1
end

---A ship aims with the second stick or the mouse. Without those it points where it flies, unless it is firing.
local function aim(ship, controls)
  if controls.aim_x ~= 0 or controls.aim_y ~= 0 then
    ship.angle = math.atan2(controls.aim_y, controls.aim_x)
  elseif controls.pointer.active then
    ship.angle = arena.angle(ship, controls.pointer)
  elseif (controls.x ~= 0 or controls.y ~= 0) and not controls.held.fire then
    ship.angle = math.atan2(controls.y, controls.x)
  end
end

local function fly(ship, controls, dt)
  -- Two keys at once must not be faster than one.
  local length = math.max(1, math.sqrt(controls.x ^ 2 + controls.y ^ 2))
  local x, y = controls.x / length, controls.y / length
  ship.vx = ship.vx + (x * SPEED - ship.vx) * GRIP * dt
  ship.vy = ship.vy + (y * SPEED - ship.vy) * GRIP * dt

  if controls.pressed.dash and ship.dash_seconds <= 0 then
    arena.play("dash", ship)
    ship.vx, ship.vy = x * DASH.speed, y * DASH.speed
    ship.safe_seconds = math.max(ship.safe_seconds, DASH.safe_seconds)
    ship.dash_seconds = DASH.every_seconds
  end
  arena.move(ship, dt)
end

---@param dt number
function ships.update(dt)
  for player, controls in ipairs(input.players) do
    if controls.joined and not state.ships[player] then ships.launch(player) end
  end
  for player, ship in pairs(state.ships) do
    ship.safe_seconds = ship.safe_seconds - dt
    ship.dash_seconds = ship.dash_seconds - dt
    aim(ship, input.players[player])
    fly(ship, input.players[player], dt)
  end
end

return ships
