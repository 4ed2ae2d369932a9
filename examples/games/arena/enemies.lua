-- This file has the enemies. To add a kind, add a row to `enemies.kinds`: it joins the waves from its `first_wave`.
local arena = require "arena"
local ships = require "ships"
local sparks = require "sparks"
local weapons = require "weapons"

local enemies = {}

---@class Enemy: Body
---@field kind string
---@field angle number Where it is heading.
---@field prev_angle? number
---@field age number In seconds. Below 0 it is still arriving, and can neither hurt nor be hurt.

---@class EnemyKind
---@field first_wave? integer
---@field points integer
---@field radius number
---@field speed number
---@field turn number How fast it turns towards the nearest ship, in radians a second.
---@field color string
---@field outline number[] Its corners, when it faces right.
---@field splits_into? string

---@type table<string, EnemyKind>
enemies.kinds = {
  drifter = {
    first_wave = 1, points = 10, radius = 18, speed = 90, turn = 0.4, color = "#a060ff",
    outline = { 20, 0, 6, 6, 0, 20, -6, 6, -20, 0, -6, -6, 0, -20, 6, -6 },
  },
  dart = {
    first_wave = 2, points = 20, radius = 14, speed = 170, turn = 1.6, color = "#ff4080",
    outline = { 18, 0, -4, 12, -14, 0, -4, -12 },
  },
  hive = {
    first_wave = 3, points = 40, radius = 26, speed = 55, turn = 1, color = "#50ff70", splits_into = "gnat",
    outline = { 28, 0, 14, 24, -14, 24, -28, 0, -14, -24, 14, -24 },
  },
  gnat = {
    points = 5, radius = 10, speed = 150, turn = 2.5, color = "#b0ff50",
    outline = { 12, 0, -8, 9, -8, -9 },
  },
}

local SPLIT_COUNT = 3
local HASTE_PER_WAVE = 0.08
local ARRIVAL = { first_seconds = 1, over_seconds = 4, after_split_seconds = 0.2 }

local function new(kind, x, y, delay)
  return {
    kind = kind, x = x, y = y, vx = 0, vy = 0, radius = enemies.kinds[kind].radius,
    angle = math.random() * 2 * math.pi, age = -delay,
  }
end

---Places a wave's enemies along the side walls, to arrive one after another.
---@param wave integer
function enemies.spawn_wave(wave)
  local choices = {}
  for name, kind in pairs(enemies.kinds) do
    if kind.first_wave and kind.first_wave <= wave then table.insert(choices, name) end
  end
  local count = 4 + 4 * wave
  for i = 1, count do
    local x = i % 2 == 0 and arena.LEFT + 40 or arena.RIGHT - 40
    local y = math.random(arena.TOP + 40, arena.BOTTOM - 40)
    local delay = ARRIVAL.first_seconds + ARRIVAL.over_seconds * i / count
    table.insert(state.enemies, new(choices[math.random(#choices)], x, y, delay))
  end
end

local function chase(enemy, ship, dt)
  local kind = enemies.kinds[enemy.kind]
  -- This is the shorter way round to the ship, from -π to π.
  local off_course = (arena.angle(enemy, ship) - enemy.angle + math.pi) % (2 * math.pi) - math.pi
  enemy.prev_angle = enemy.angle
  enemy.angle = enemy.angle + math.max(-kind.turn * dt, math.min(off_course, kind.turn * dt))

  local speed = kind.speed * game.option("pace") * (1 + state.wave * HASTE_PER_WAVE)
  enemy.vx, enemy.vy = math.cos(enemy.angle) * speed, math.sin(enemy.angle) * speed
  if arena.move(enemy, dt) then
    enemy.angle = math.atan2(enemy.vy, enemy.vx)
    enemy.prev_angle = enemy.angle
  end
end

local function destroy(enemy, bonus, survivors)
  local kind = enemies.kinds[enemy.kind]
  state.points = state.points + kind.points * bonus
  arena.play("burst", enemy)
  sparks.burst(enemy, kind.color, 14)
  if not kind.splits_into then return end
  for _ = 1, SPLIT_COUNT do
    table.insert(survivors, new(kind.splits_into, enemy.x, enemy.y, ARRIVAL.after_split_seconds))
  end
end

---Moves an enemy that has arrived, and settles its collisions.
---@return integer? bonus What to multiply its points by, or nil if it survives.
local function fight(enemy, dt)
  local ship = assert(arena.nearest(enemy, state.ships))
  chase(enemy, ship, dt)
  local bonus = weapons.strike(enemy)
  if bonus then return bonus end
  if ship.safe_seconds <= 0 and arena.distance(enemy, ship) < enemy.radius + ship.radius then
    ships.wreck(ship)
    return 0
  end
end

---@param dt number
function enemies.update(dt)
  local survivors = {}
  for _, enemy in ipairs(state.enemies) do
    enemy.age = enemy.age + dt
    local bonus = enemy.age >= 0 and fight(enemy, dt)
    if bonus then
      destroy(enemy, bonus, survivors)
    else
      table.insert(survivors, enemy)
    end
  end
  state.enemies = survivors
end

return enemies
