-- This game keeps fifty thousand raindrops in one swarm, and counts those that land in a bucket.
-- Play it with: windfall --start --scripts examples/games/rain
local DROPS = 50000
local MIN_SPEED = 100
local SPEED_RANGE = 200

local SKY = { shape = "rect", x = 640, y = 360, w = 1280, h = 720, color = "#0b1026", bottom_color = "#27345c" }
local BUCKET = { shape = "rect", x = 640, y = 710, w = 100, h = 100, corner = 8, color = "goldenrod" }
local GROUND = { x = 640, y = 1220, w = 2000, h = 1000 } -- This area covers everything below the field.

---@class (partial) State
---@field drops Swarm
---@field caught integer

function init()
  state.caught = 0
  state.drops = game.swarm()
  for _ = 1, DROPS do
    state.drops:add {
      y = math.random() * game.height,
      x = math.random() * game.width,
      vy = MIN_SPEED + math.random() * SPEED_RANGE,
    }
  end
end

-- Sends the drops in an area back to the top, and returns how many there were.
local function recycle(area)
  local drops = state.drops
  local landed = drops:overlapping(area)
  local position = { y = 0 } -- Reusing one table is faster than making one for each drop.
  for i = 1, #landed do
    position.x = math.random() * game.width
    drops:set(landed[i], position)
  end
  return #landed
end

---@param dt number
function update(dt)
  state.drops:move(dt)
  state.caught = state.caught + recycle(BUCKET)
  recycle(GROUND)
end

---@return Snapshot
function snapshot()
  return {
    SKY,
    { swarm = state.drops, shape = "rect", w = 1, h = 16, color = "#bcd8ff00", bottom_color = "#bcd8ff48" },
    BUCKET,
    { text = state.caught, x = 640, y = 690, color = "black" },
  }
end

---@return table<string, number>
function counters()
  return { caught = state.caught }
end
