-- The wasp queen raises her sceptre, and her swarm gathers at one side. When she points, it sweeps the field.
local maths = require "maths"
local warnings = require "view.warnings"

local MIDDLE = game.width / 2
local HOME = { x = 220, y = 290 }
local CROSSING_SECONDS = 0.6
local POINT_SECONDS = 0.7
local ARROWS_Y = 470

-- The sweep is half done when the attack lands. `start` is how far from the middle the swarm gathers.
local SWARM = { y = 570, start = 520, half_sweep_seconds = 0.22, clouds = 3, spacing = 150, buzz = 9 }

local function side_of(attack)
  return attack and attack.side or 1
end

local function post_x(attack)
  return MIDDLE - side_of(attack) * (MIDDLE - HOME.x)
end

local function pose_of(fight, time)
  local attack, last = fight.attack, fight.last_attack
  local side = side_of(attack or last)
  local pose = {
    x = post_x(last) + 24 * math.sin(time * 1.4), y = HOME.y + 12 * math.sin(time * 2.8), facing = side, angle = 0,
    wing = 0.7 * math.sin(time * 44), tail = 0.1 * math.sin(time * 2.8), sceptre = 0,
  }
  pose.far_wing = 0.55 - pose.wing
  if attack then
    local progress = warnings.progress(attack)
    pose.x = maths.lerp(pose.x, post_x(attack), math.min(progress * attack.seconds / CROSSING_SECONDS, 1))
    pose.angle, pose.tail = -0.18 * side * progress, 0.5 * progress
    pose.sceptre = 0.25 * math.sin(time * 14) - 0.35
  elseif fight.since_strike < POINT_SECONDS then
    pose.x, pose.angle, pose.tail, pose.sceptre = pose.x + 70 * side, 0.2 * side, -1, 0.9
  end
  return pose
end

-- `along` is -1 where the swarm gathers, and 1 at the other side. It strings out as it goes.
local function swarm(side, along, size)
  local items, time = { hide_in = "reduced_motion" }, state.effects.time
  for i = 1, SWARM.clouds do
    local lag = (i - 1) * SWARM.spacing * math.min(along + 1, 1)
    items[i] = {
      sprite = "season_wasp_queen_swarm", scale = size, stretch_x = side, angle = 0.4 * math.sin(time * 5 + 2 * i),
      x = MIDDLE + side * (SWARM.start * along - lag) + SWARM.buzz * math.sin(time * 23 + 2 * i),
      y = SWARM.y + SWARM.buzz * math.cos(time * 19 + 4 * i),
    }
  end
  return items
end

local function draw(fight, layers, actor)
  local attack = fight.attack
  if attack then
    local side, progress = side_of(attack), warnings.progress(attack)
    local along = -math.min(attack.seconds_left / SWARM.half_sweep_seconds, 1)
    local still = { sprite = "season_wasp_queen_swarm", x = MIDDLE - side * SWARM.start, y = SWARM.y, stretch_x = side }
    table.insert(layers.back, {
      swarm(side, along, math.min(0.3 + progress, 1)),
      { hide_in = "full_motion", still },
      warnings.sweep(attack, ARROWS_Y),
    })
  elseif actor.mood == "strike" then
    table.insert(layers.back, swarm(side_of(fight.last_attack), fight.since_strike / SWARM.half_sweep_seconds, 1))
  end
end

---@type BossLook
return {
  home = HOME,
  pose = pose_of,
  draw = draw,
  parts = {
    { sprite = "season_wasp_queen_wing", x = -8, y = -14, turn = "far_wing", scale = 0.9 },
    { sprite = "season_wasp_queen_cape", from_phase = 2 },
    { sprite = "season_wasp_queen_wing", x = -14, y = -10, turn = "wing" },
    { sprite = "season_wasp_queen_tail", x = -8, y = 26, turn = "tail" },
    { sprite = "season_wasp_queen_body" },
    { sprite = "season_wasp_queen_rage", from_phase = 3 },
    { sprite = "season_wasp_queen_sceptre", x = 18, y = 2, turn = "sceptre" },
  },
}
