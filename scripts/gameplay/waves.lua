-- The course of a run: waves, a draft between them, and the end.
local bank = require "bank"
local draft = require "draft"
local events = require "events"
local modes = require "modes"
local objects = require "objects"
local pace = require "pace"
local spawner = require "spawner"
local timer = require "timer"
local tuning = require "tuning"

local waves = {}

---@class Wave
---@field number integer
---@field clock number seconds since it began; the clock gift slows them down
---@field slowed number seconds until they run at their usual rate
---@field next_seed integer
---@field cleared? boolean it ends with this step
---@field ending? number seconds until the run is over

---@class (partial) State
---@field wave Wave

-- Each wave has its own seed, so everyone meets it alike, whatever they did before.
local function begin(number, seed)
  math.randomseed(seed)
  state.wave = { number = number, clock = 0, slowed = 0, next_seed = math.random(2 ^ 30) }
  spawner.init()
  events.emit("wave", state.wave)
end

function waves.init()
  begin(1, math.random(2 ^ 30))
end

---Ends the wave with this step, as if its time were up.
function waves.clear()
  state.wave.cleared = true
end

---Ends the run, after a moment to see what happened. It is won if a life is left.
function waves.finish()
  if state.wave.ending then return end
  state.wave.ending, state.draft = tuning.wave.ending_seconds, nil
  bank.cash_in()
end

function waves.next()
  if state.wave.ending then return end
  begin(state.wave.number + 1, state.wave.next_seed)
end

local function report_result()
  local won = state.lives > 0
  game.play(won and "victory" or "finish")
  game.finish(events.emit("finish", {
    score = state.score,
    title = won and "Harvest home!" or "Out of lives",
    summary = ("Wave %d  ·  %d caught  ·  best streak %d"):format(
      state.wave.number, state.tally.catch, state.best_streak),
  }))
end

local function end_wave(wave)
  bank.cash_in()
  objects.init()
  state.ripe = {}
  events.emit("wave_end", wave)
  if wave.ending or wave.number >= (modes.last_wave() or math.huge) then
    waves.finish()
  elseif not draft.open(wave.next_seed + 1) then
    waves.next()
  end
end

---@param dt number
function waves.update(dt)
  local wave = state.wave
  if wave.ending then -- a moment to see what happened
    objects.update(dt)
    wave.ending = timer.count_down(wave.ending, dt)
    if wave.ending == 0 then report_result() end
    return
  end

  local wave_dt = dt * pace.rate()
  wave.slowed = timer.count_down(wave.slowed, dt)
  wave.clock = wave.clock + wave_dt
  spawner.update(wave_dt)
  objects.update(wave_dt)
  events.emit("step", dt)

  if state.lives <= 0 or wave.ending then
    waves.finish()
  elseif wave.cleared or timer.count_down(pace.seconds(), wave.clock) == 0 then
    end_wave(wave)
  end
end

return waves
