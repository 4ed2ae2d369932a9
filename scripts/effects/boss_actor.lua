-- This file moves the picture of a boss. Its look says how it wants to stand, and the actor eases towards that.
-- The rules never read the actor, and it outlives the fight, so that the boss can leave.
local bosses = require "season.bosses"
local pace = require "pace"

local boss_actor = {}

---@class BossActor
---@field boss string
---@field phase integer
---@field mood Mood
---@field pose Pose
---@field prev_pose Pose
---@field away number It is 1 while the boss is out of sight, and 0 once it has come in.
---@field prev_away number

---@class (partial) State
---@field boss_actor? BossActor

---A boss waits here unless its look has a `home`.
---@type { x: number, y: number }
boss_actor.HOME = { x = 1020, y = 280 }

local QUICKNESS = 18 -- A pose closes the gap to its aim at this many times the gap a second.
local ENTRANCE_SECONDS = 1.1
local STRIKE_SECONDS = 0.7
local NO_LOOK = {}

-- A boss grows with each phase, and rears up and shakes as the phase begins.
local GROWTH_PER_PHASE = 0.06
local MAX_GROWTHS = 3
local ROAR = { seconds = 0.9, swell = 0.25, angle = 0.2, speed = 34 }

-- A boss with no pose of its own hovers, shrinks back and trembles in a warning, and lunges when it strikes.
local function usual_pose(fight, time, home)
  local pose = { x = home.x + 50 * math.sin(time * 0.8), y = home.y + 14 * math.sin(time * 2.2), angle = 0, scale = 1 }
  if fight.attack then
    pose.x = fight.attack.x or pose.x
    pose.angle = 0.15 * math.sin(time * 30)
    pose.scale = 0.85
  elseif fight.since_strike < STRIKE_SECONDS / 2 then
    pose.x = fight.last_attack.x or pose.x
    pose.y = pose.y + 180
    pose.scale = 1.3
  end
  return pose
end

local function wanted_pose(fight, look)
  local home = look.home or boss_actor.HOME
  local pose = (look.pose or usual_pose)(fight, state.effects.time, home)
  pose.x, pose.y = pose.x or home.x, pose.y or home.y
  pose.scale = (pose.scale or 1) * (1 + GROWTH_PER_PHASE * math.min(fight.phase - 1, MAX_GROWTHS))
  pose.angle = pose.angle or 0
  if fight.phase > 1 and fight.phase_age < ROAR.seconds then
    local strength = math.sin(math.pi * fight.phase_age / ROAR.seconds)
    pose.scale = pose.scale + ROAR.swell * strength
    pose.angle = pose.angle + ROAR.angle * strength * math.sin(fight.phase_age * ROAR.speed)
  end
  return pose
end

local function mood_of(fight, look)
  if fight.attack then return "warning" end
  if fight.since_strike < (look.strike_seconds or STRIKE_SECONDS) then return "strike" end
  return "idle"
end

local function act_out(fight, look, dt)
  local pose = wanted_pose(fight, look)
  local actor = state.boss_actor
  if not actor or actor.boss ~= fight.boss then
    actor = { boss = fight.boss, phase = 1, mood = "idle", pose = pose, prev_pose = pose, away = 1, prev_away = 1 }
  end
  local before, lag = actor.pose, math.max(1 - QUICKNESS * dt, 0)
  for name, aim in pairs(pose) do
    pose[name] = aim + ((before[name] or aim) - aim) * lag
  end
  actor.pose, actor.prev_pose = pose, before
  actor.phase, actor.mood = fight.phase, mood_of(fight, look)
  state.boss_actor = actor
end

-- It sets off just before the time is up, unless it has one more attack to make.
local function is_leaving(fight)
  if not fight or state.wave.ending then return true end
  local seconds_left = pace.seconds() - state.wave.clock
  return seconds_left < ENTRANCE_SECONDS and not fight.attack and fight.wait > seconds_left
end

---Moves the boss's picture, if there is one.
---@param dt number
function boss_actor.update(dt)
  local fight = state.season_mode and state.season_mode.fight
  local boss = fight and bosses[fight.boss]
  if fight and boss then act_out(fight, boss.look or NO_LOOK, dt) end
  local actor = state.boss_actor
  if not actor then return end

  actor.prev_away = actor.away
  if boss and not is_leaving(fight) then
    actor.away = math.max(actor.away - dt / ENTRANCE_SECONDS, 0)
  else
    actor.away = math.min(actor.away + dt / ENTRANCE_SECONDS, 1)
  end
  if boss then return end
  actor.prev_pose = actor.pose
  if actor.away == 1 then state.boss_actor = nil end
end

return boss_actor
