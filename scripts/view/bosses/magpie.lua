-- The magpie circles, hangs beside the place that it has marked, dives through it, and climbs away with what it stole.
local look = require "look"
local maths = require "maths"
local warnings = require "view.warnings"

local MIDDLE = game.width / 2
local HOME = { x = 1000, y = 270 }
local SWOOP = { reach = 300, top_y = 260, bottom_y = 530, dive_seconds = 0.4, climb_seconds = 0.7 }
local LEAD_SECONDS = 0.05 -- The picture lags its pose, so the dive is this much early.
local LOOT = { seconds = 2.2, y = 84, spacing = 24, scale = 0.6 }

-- It swoops towards the middle of the field, so that it climbs out where there is room.
local function way_of(x)
  return x < MIDDLE and 1 or -1
end

-- The swoop is a curve, on which `along` goes from -1 to 1 and is 0 at the basket.
local function swoop(pose, attack, along)
  local x = attack.x or MIDDLE
  local way = way_of(x)
  pose.x = maths.clamp(x + way * SWOOP.reach * along, 130, game.width - 130)
  pose.y = maths.lerp(SWOOP.bottom_y, SWOOP.top_y, along * along)
  pose.facing = way
end

local function pose_of(fight, time)
  local attack, last = fight.attack, fight.last_attack
  local beat = math.sin(time * (11 + 2 * fight.phase))
  local pose = { wing = 0.75 * beat - 0.3, tail = 0.1 * beat, jaw = 0, angle = 0 }
  if attack then
    local along = -maths.clamp((attack.seconds_left - LEAD_SECONDS) / SWOOP.dive_seconds, 0, 1)
    swoop(pose, attack, along)
    pose.angle = -0.6 * along * pose.facing
    pose.jaw = 0.5
    pose.wing = along > -1 and -0.7 or 0.35 + 0.3 * math.sin(time * 32)
  elseif last then
    swoop(pose, last, math.min(fight.since_strike / SWOOP.climb_seconds, 1))
    local rest = math.max(fight.since_strike - SWOOP.climb_seconds, 0)
    pose.x = pose.x + 70 * pose.facing * math.sin(rest * 1.3)
    pose.y = pose.y + 8 * beat
    pose.angle = rest == 0 and -0.5 * pose.facing or 0
    pose.jaw = last.stolen and rest < 1 and 0.3 + 0.3 * beat or 0 -- It cackles.
  else
    pose.x, pose.y, pose.facing = HOME.x + 60 * math.sin(time), HOME.y + 8 * beat, -1
  end
  pose.far_wing = pose.wing + 0.45
  return pose
end

local function loot(stolen, pose, prev_pose)
  local items = {}
  for i, kind in ipairs(stolen) do
    items[i] = look({ x = (i - (#stolen + 1) / 2) * LOOT.spacing, y = LOOT.y + i % 2 * 12 }, kind, LOOT.scale)
  end
  return {
    { hide_in = "full_motion", { shape = "group", x = HOME.x, y = HOME.y, items = items } },
    {
      hide_in = "reduced_motion",
      { shape = "group", x = pose.x, y = pose.y, prev_x = prev_pose.x, prev_y = prev_pose.y, items = items },
    },
  }
end

local function draw(fight, layers, actor)
  local attack, stolen = fight.attack, fight.last_attack and fight.last_attack.stolen
  if attack then table.insert(layers.back, warnings.usual(attack)) end
  if stolen and fight.since_strike < LOOT.seconds then
    table.insert(layers.back, loot(stolen, actor.pose, actor.prev_pose))
  end
end

---@type BossLook
return {
  home = HOME,
  exit = { x = -500, y = -520 },
  pose = pose_of,
  draw = draw,
  parts = {
    { sprite = "season_magpie_wing", x = 10, y = -20, turn = "far_wing", scale = 0.85, color = "#9890b8" },
    { sprite = "season_magpie_tail", x = -58, y = 16, turn = "tail" },
    { sprite = "season_magpie_jaw", x = 80, y = -36, turn = "jaw" },
    { sprite = "season_magpie_body" },
    { sprite = "season_magpie_pearls", from_phase = 2 },
    { sprite = "season_magpie_crown", x = 62, y = -72, from_phase = 3 },
    { sprite = "season_magpie_wing", x = -4, y = -10, turn = "wing" },
  },
}
