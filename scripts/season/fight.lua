-- This file runs a boss's wave: its phases, and its attacks, each of which is shown before it lands.
-- It only adds event listeners. The bosses themselves are in bosses/.
local bosses = require "season.bosses"
local events = require "events"
local pace = require "pace"
local plan = require "season.plan"
local players = require "players"
local progress = require "progress"
local timer = require "timer"

---@class Attack
---@field seconds number How long it is shown for. The default is the phase's `warning_seconds`.
---@field seconds_left number
---@field x? number With `width`, it strikes only the baskets in that part of the field.
---@field width? number
---@field side? integer -1 if it goes to the left, or 1 if it goes to the right.
---@field [string] any

---@class Fight
---@field boss string
---@field phase integer
---@field phase_age number Seconds since the phase began.
---@field wait number Seconds until the next attack is shown.
---@field attack? Attack The one that is being shown.
---@field last_attack? Attack The one that landed last.
---@field since_strike number Seconds since then.
---@field [string] any A boss may keep more here.

local DEFAULT_WARNING_SECONDS = 1.2
local MIN_WARNING_SECONDS = 0.5 -- However a boss is written, there is time to see its attack.
local FIRST_ATTACK_SECONDS = 3
local LONG_AGO_SECONDS = 100
local ENDLESS_PHASE_SECONDS = 20 -- In a wave with no end, each phase but the last takes this long.
local NUMBERS_OF_ATTACK = { "x", "width", "side", "seconds" }

local function start_phase(fight, number)
  fight.phase = number
  fight.phase_age = 0
  events.emit("boss_phase", fight)
end

-- The phases share the wave's time equally.
local function seconds_per_phase(boss)
  return pace.seconds() < math.huge and pace.seconds() / #boss.phases or ENDLESS_PHASE_SECONDS
end

-- Each phase on the way still begins, because its listeners may set up what a later phase needs.
local function skip_to_phase(fight, boss, wanted)
  for number = 2, math.min(wanted, #boss.phases) do
    state.wave.clock = (number - 1) * seconds_per_phase(boss)
    start_phase(fight, number)
  end
end

events.on("wave", function()
  if not state.season_mode then return end
  local boss, name = plan.boss()
  if not (boss and name) then return end
  progress.find("bosses", name)
  state.season_mode.fight = {
    boss = name, phase = 1, phase_age = 0, wait = FIRST_ATTACK_SECONDS, since_strike = LONG_AGO_SECONDS,
  }
  start_phase(state.season_mode.fight, 1)
  skip_to_phase(state.season_mode.fight, boss, state.season_mode.first_phase or 1)
  state.season_mode.first_phase = nil
end)

-- This comes after the boss's own listeners, so they hear the wave end.
events.after("wave_end", function()
  if not state.season_mode then return end
  state.season_mode.fight = nil
  state.sleeping_perks = {}
end)

-- Without this, a mistake in `aim` would come to light in the picture or the sound, far from the boss.
local function check_attack(attack, fight)
  local aim = ("bosses.%s.phases[%d].aim"):format(fight.boss, fight.phase)
  if type(attack) ~= "table" then
    error(("%s must return a table such as { x = 640, width = 200 }, and not a %s"):format(aim, type(attack)), 0)
  end
  for _, field in ipairs(NUMBERS_OF_ATTACK) do
    local value = attack[field]
    if value and type(value) ~= "number" then
      error(("the %s that %s returns must be a number, and not a %s"):format(field, aim, type(value)), 0)
    end
  end
end

local function warn(fight, phase)
  fight.wait = phase.every
  local attack = {}
  if phase.aim then attack = phase.aim(fight) end
  if not attack then return end
  check_attack(attack, fight)
  attack.seconds = math.max(attack.seconds or phase.warning_seconds or DEFAULT_WARNING_SECONDS, MIN_WARNING_SECONDS)
  attack.seconds_left = attack.seconds
  attack.phase = fight.phase
  fight.attack = attack
  events.emit("boss_warn", attack)
end

local function strike_basket(attack, phase, fight)
  local is_in_reach = not (attack.x and attack.width) or math.abs(state.basket.x - attack.x) < attack.width / 2
  if is_in_reach then phase.strike(attack, fight) end
end

local function strike(fight, boss)
  local attack = fight.attack
  fight.attack = nil
  fight.last_attack = attack
  fight.since_strike = 0
  events.emit("boss_strike", attack)
  -- The phase may have changed since the attack was shown.
  local phase = boss.phases[attack.phase]
  if phase and phase.strike then players.for_each(strike_basket, attack, phase, fight) end
end

events.on("step", function(real_dt)
  local fight = state.season_mode and state.season_mode.fight
  local boss = fight and bosses[fight.boss]
  if not (fight and boss) then return end
  local dt = real_dt * pace.rate()
  fight.phase_age = fight.phase_age + dt
  fight.since_strike = fight.since_strike + dt

  local number = math.min(math.floor(state.wave.clock / seconds_per_phase(boss)) + 1, #boss.phases)
  if number ~= fight.phase then start_phase(fight, number) end

  local phase = boss.phases[number]
  if fight.attack then
    fight.attack.seconds_left = timer.count_down(fight.attack.seconds_left, dt)
    if fight.attack.seconds_left == 0 then strike(fight, boss) end
  elseif phase.every then
    fight.wait = timer.count_down(fight.wait, dt)
    if fight.wait == 0 then warn(fight, phase) end
  end
end)
