-- The spawner runs patterns to keep the path of fruit planned ahead, and turns that plan into falling objects.
-- Each object first hangs from a shaking branch for a moment, as a warning. During that time it is called ripe.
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

---@class Ripe
---@field kind string
---@field x number Where it hangs.
---@field slant number
---@field on_path? boolean
---@field wait number Seconds until it drops.

---@class (partial) State
---@field ripe Ripe[]

-- Whether a hazard is fair depends on the fruit after it, so the path is planned at least this far ahead.
local LOOKAHEAD_SECONDS = 0.5
-- A mod may move the wave's clock forward. Drops that are then later than this are skipped.
local MAX_LATE_SECONDS = 0.5
-- No hazard lands in this first moment of overtime, so a basket with no heap is never hit in it.
local OVERTIME_CALM_SECONDS = 0.1
-- Nothing hangs or lands nearer than this to a side of the field.
local EDGE_MARGIN = 30

---Starts a wave with an empty plan.
function spawner.init()
  state.ripe = {}
  path.init()
end

local function run_random_pattern()
  local names = pace.numbers().patterns
  local name = names[math.random(#names)]
  local pattern = patterns[name]
  if not pattern then error(game.expect { what = "pattern", name = name, among = patterns }) end

  local time_before = state.path.time
  pattern()
  -- If the pattern took no time, another would run in every step.
  if state.path.time == time_before then path.wait(pace.gap()) end
end

local function plan_ahead(clock)
  local plan = state.path
  if plan.time < clock - MAX_LATE_SECONDS then path.wait(clock - plan.time) end

  local horizon = clock + LOOKAHEAD_SECONDS
  local last_fruit = plan.points[#plan.points]
  if last_fruit.at < horizon and plan.time < horizon then run_random_pattern() end
end

-- Hangs a planned drop on a branch, unless it would land too late, outside the field, or in the player's way.
local function ripen(drop)
  local height = tuning.basket.rim_y - tuning.fall.start_y
  local landing_time = drop.at + tuning.fall.warning_seconds + height / pace.fall_speed()
  local deadline = pace.seconds() - tuning.bank.shut_seconds
  -- Hazards go on falling after the fruit has stopped, so that pouring a heap is a risk at the wave's end too.
  local is_hazard = kinds[drop.kind] and kinds[drop.kind].role == "hazard"
  local is_in_overtime = landing_time > pace.seconds() + OVERTIME_CALM_SECONDS
    and landing_time < pace.seconds() + tuning.heap.overtime_seconds
  if landing_time > deadline and not (is_hazard and is_in_overtime) then return end
  if drop.x < EDGE_MARGIN or drop.x > game.width - EDGE_MARGIN then return end
  if drop.keeps_off and path.is_in_the_way(drop) then return end

  -- A drop's x is where it lands, so one that falls at a slant has to start to the side of that.
  local drift = (drop.slant or 0) * height
  local start_x = maths.clamp(drop.x - drift, EDGE_MARGIN, game.width - EDGE_MARGIN)
  table.insert(state.ripe, {
    kind = drop.kind,
    x = start_x,
    slant = (drop.x - start_x) / height,
    on_path = drop.on_path,
    wait = tuning.fall.warning_seconds,
  })
end

local function drop_ripe_objects(dt)
  local ripe = state.ripe
  for i = 1, #ripe do
    ripe[i].wait = timer.count_down(ripe[i].wait, dt)
  end
  while ripe[1] and ripe[1].wait == 0 do
    local drop = table.remove(ripe, 1)
    drop.wait = nil
    -- The kind is missing if its mod was switched off while the object hung there.
    if kinds[drop.kind] then objects.drop(drop) end
  end
end

---Drops what is ripe, extends the plan, and hangs up what is due.
---@param dt number Seconds on the wave's clock.
function spawner.update(dt)
  local clock = state.wave.clock
  local drops = state.path.drops
  drop_ripe_objects(dt)
  plan_ahead(clock)
  while drops[1] and drops[1].at <= clock do
    local drop = table.remove(drops, 1)
    if drop.at >= clock - MAX_LATE_SECONDS then ripen(drop) end
  end
end

-- A rest is a pause in the path. It leaves time for a detour, so the rare objects fall then.
events.on("rest", function(rest)
  local settings = tuning.rests
  local delay = (pace.gap() + tuning.bank.shut_seconds) / 2 -- This is halfway through the rest.
  local side = maths.random_side()
  if maths.chance(settings.golden_chance) then
    path.beside("golden", rest.x + side * settings.golden_distance, delay)
  elseif maths.chance(settings.clock_chance) then
    path.anywhere("clock", rest.x + side * settings.golden_distance / 2, delay)
  end
  if maths.chance(settings.leaf_chance) then
    path.anywhere("leaf", maths.random_between(0, game.width))
  end
  if state.basket.full_banks >= tuning.bank.full_banks_per_heart then
    path.anywhere("heart", rest.x, delay)
  end
end)

-- A heart is paid for with full banks only when it drops. If the wave ends before that, the next wave brings it.
events.on("drop", function(object)
  if object.kind ~= "heart" then return end
  local price = tuning.bank.full_banks_per_heart
  if state.basket.full_banks >= price then
    state.basket.full_banks = state.basket.full_banks - price
  else
    object.gone = true
  end
end)

return spawner
