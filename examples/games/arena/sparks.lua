-- Sparks are only for show. They are in `state` all the same, so that they rewind with everything else.
local arena = require "arena"

local sparks = {}

---@class Spark: Body
---@field color string
---@field life number From 1 down to 0.

local SECONDS = 0.6
local DRAG = 4

---@param from Point
---@param color string
---@param count integer
function sparks.burst(from, color, count)
  for _ = 1, count do
    local angle, speed = math.random() * 2 * math.pi, math.random(120, 640)
    table.insert(state.sparks, {
      x = from.x, y = from.y, vx = math.cos(angle) * speed, vy = math.sin(angle) * speed,
      radius = 0, color = color, life = 1,
    })
  end
end

---@param dt number
function sparks.update(dt)
  local alive = {}
  for _, spark in ipairs(state.sparks) do
    arena.move(spark, dt)
    spark.vx, spark.vy = spark.vx * (1 - DRAG * dt), spark.vy * (1 - DRAG * dt)
    spark.life = spark.life - dt / SECONDS
    if spark.life > 0 then table.insert(alive, spark) end
  end
  state.sparks = alive
end

return sparks
