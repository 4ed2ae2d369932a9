-- A run is a series of waves, with a draft of perks or the market between them.
-- This file starts and ends the waves and the run.
local bank = require "bank"
local draft = require "draft"
local events = require "events"
local heap = require "heap"
local modes = require "modes"
local objects = require "objects"
local pace = require "pace"
local pages = require "pages"
local players = require "players"
local practice = require "practice"
local results = require "results"
local season = require "season"
local season_plan = require "season.plan"
local spawner = require "spawner"
local timer = require "timer"
local tumble = require "tumble"
local tuning = require "tuning"

local waves = {}

---@class Wave
---@field number integer
---@field clock number Seconds since the wave began. It runs slower after a clock is caught.
---@field slowed number Seconds until the clock runs at its normal rate again.
---@field next_seed integer The seed of the next wave.
---@field cleared? boolean If true, the wave ends with this step.
---@field ending? number Seconds until the results are shown. It is set once the run is decided.

---@class (partial) State
---@field wave Wave

local MAX_SEED = 2 ^ 30

-- Each wave has its own seed, so the way that one wave was played does not change the next.
local function set_up_wave(number, seed)
  math.randomseed(seed)
  state.wave = { number = number, clock = 0, slowed = 0, next_seed = math.random(MAX_SEED) }
  season_plan.work_out_wave()
  spawner.init()
end

---Starts the first wave.
function waves.init()
  set_up_wave(practice.first_wave(), math.random(MAX_SEED))
  practice.give_perks()
  events.emit("wave", state.wave)
end

---Ends the wave with this step, as if its time were up.
function waves.clear()
  state.wave.cleared = true
end

---Ends the run, after a moment in which the player can see what happened. The run is won if a life is left.
function waves.finish()
  if state.wave.ending then return end
  state.wave.ending = tuning.wave.ending_seconds
  state.draft = nil
  pages.close()
  players.for_each(bank.cash_in)
end

---Starts the next wave, unless the run is ending.
function waves.next()
  if state.wave.ending then return end
  set_up_wave(state.wave.number + 1, state.wave.next_seed)
  events.emit("wave", state.wave)
end

local function end_wave(wave)
  players.for_each(bank.cash_in)
  objects.init()
  tumble.init()
  state.ripe = {}
  events.emit("wave_end", wave)

  local last_wave = modes.last_wave() or math.huge
  if state.season_mode and not wave.ending then season.collect_rent(wave.number >= last_wave) end
  if wave.ending or wave.number >= last_wave or state.lives <= 0 then
    waves.finish()
  elseif state.season_mode then
    season.open_market(wave.next_seed + 1)
  elseif not draft.open(wave.next_seed + 1) then
    waves.next()
  end
end

-- When the time is up, every heap is poured out. The wave goes on until that is done.
local function pour_heaps()
  local is_done = true
  players.for_each(function()
    if heap.height() > 0 then
      heap.start_pouring()
      is_done = false
    end
  end)
  return is_done
end

-- Objects keep falling while the run ends, but no new ones appear.
local function update_ending(wave, dt)
  objects.update(dt)
  tumble.update(dt)
  wave.ending = timer.count_down(wave.ending, dt)
  if wave.ending == 0 then results.show() end
end

---Plays one step of the current wave.
---@param dt number
function waves.update(dt)
  local wave = state.wave
  if wave.ending then
    update_ending(wave, dt)
    return
  end

  local wave_dt = dt * pace.rate()
  wave.slowed = timer.count_down(wave.slowed, dt)
  wave.clock = wave.clock + wave_dt
  spawner.update(wave_dt)
  objects.update(wave_dt)
  tumble.update(wave_dt)
  events.emit("step", dt)

  local seconds_left = timer.count_down(pace.seconds(), wave.clock)
  if state.lives <= 0 or wave.ending then
    waves.finish()
  elseif wave.cleared or (seconds_left == 0 and pour_heaps()) then
    end_wave(wave)
  end
end

return waves
