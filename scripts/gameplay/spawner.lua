-- Keeps the path laid ahead, and drops what is due from a shaking branch.
local events = require "events"
local kinds = require "kinds"
local maths = require "maths"
local objects = require "objects"
local pace = require "pace"
local path = require "path"
local patterns = require "patterns"
local timer = require "timer"
local tuning = require "tuning"

local spawner = {}

---@class (partial) State
---@field ripe { kind: string, x: number, slant: number, on_path?: boolean, wait: number }[] about to drop

local LOOKAHEAD = 0.5 -- seconds; a drop is judged by the path on both sides of it
local LATE = 0.5 -- seconds; when a mod moves the clock on, what is later than this is left out
local EDGE = 30 -- nothing hangs nearer to a side

function spawner.init()
  state.ripe = {}
  path.init()
end

local function lay_pattern()
  local names = pace.numbers().patterns
  local name = names[math.random(#names)]
  local pattern = patterns[name] or error(game.expect { what = "pattern", name = name, among = patterns })
  local began = state.path.time
  pattern()
  if state.path.time == began then path.wait(pace.gap()) end -- or it would be laid again in every step
end

-- A drop's x is where it lands, so one that slants hangs upwind of there.
local function ripen(drop)
  local height = tuning.basket.rim_y - tuning.fall.start_y
  local lands = drop.at + tuning.fall.warning_seconds + height / pace.fall_speed()
  if lands > pace.seconds() - tuning.bank.shut_seconds then return end
  if drop.x < EDGE or drop.x > game.width - EDGE or drop.keeps_off and path.is_in_the_way(drop) then return end

  local x = maths.clamp(drop.x - (drop.slant or 0) * height, EDGE, game.width - EDGE)
  table.insert(state.ripe, {
    kind = drop.kind, x = x, slant = (drop.x - x) / height, on_path = drop.on_path, wait = tuning.fall.warning_seconds,
  })
end

---@param dt number by the wave's clock
function spawner.update(dt)
  local clock, ripe, drops = state.wave.clock, state.ripe, state.path.drops
  for i = 1, #ripe do
    ripe[i].wait = timer.count_down(ripe[i].wait, dt)
  end
  while ripe[1] and ripe[1].wait == 0 do
    local drop = table.remove(ripe, 1)
    drop.wait = nil
    if kinds[drop.kind] then objects.drop(drop) end -- unless its mod has been switched off meanwhile
  end

  local points = state.path.points
  if state.path.time < clock - LATE then path.wait(clock - state.path.time) end
  if points[#points].at < clock + LOOKAHEAD and state.path.time < clock + LOOKAHEAD then lay_pattern() end
  while drops[1] and drops[1].at <= clock do
    local drop = table.remove(drops, 1)
    if drop.at >= clock - LATE then ripen(drop) end
  end
end

-- A rest is also the time for a detour.
events.on("rest", function(point)
  local numbers, midway = tuning.rests, (pace.gap() + tuning.bank.shut_seconds) / 2
  local side = maths.chance(0.5) and -1 or 1
  if maths.chance(numbers.golden_chance) then
    path.beside("golden", point.x + side * numbers.golden_distance, midway)
  elseif maths.chance(numbers.clock_chance) then
    path.anywhere("clock", point.x + side * numbers.golden_distance / 2, midway)
  end
  if maths.chance(numbers.leaf_chance) then path.anywhere("leaf", maths.random_between(0, game.width)) end
  if state.basket.full_banks >= tuning.bank.full_banks_per_heart then path.anywhere("heart", point.x, midway) end
end)

-- The banks are spent when the heart drops, so one that a wave's end cuts off comes in the next.
events.on("drop", function(object)
  if object.kind ~= "heart" then return end
  local banks_left = state.basket.full_banks - tuning.bank.full_banks_per_heart
  if banks_left < 0 then object.gone = true else state.basket.full_banks = banks_left end
end)

return spawner
