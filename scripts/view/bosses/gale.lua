-- The gale goes upwind, fills its cheeks, and blows. It darkens to a thundercloud as the wave goes on.
local maths = require "maths"
local tuning = require "tuning"
local warnings = require "view.warnings"
local weather = require "view.weather"

local MIDDLE = game.width / 2
local HOME = { x = 230, y = 290 }
local GUST_SECONDS = tuning.season_mode.gust_seconds
local CROSSING_SECONDS = 0.5
local ARROWS_Y = 460
local PHASE_COLORS = { "#ffffff", "#b4c4d4", "#8c9cac" }
local STREAKS = {
  [-1] = { sprite = "season_gale_streak", count = 26, vx = -1500, vy = 0, color = "#ffffff90" },
  [1] = { sprite = "season_gale_streak", count = 26, vx = 1500, vy = 0, color = "#ffffff90" },
}

local function upwind_x(attack)
  return MIDDLE - (attack and attack.side or 1) * (MIDDLE - HOME.x)
end

local function pose_of(fight, time)
  local attack, last = fight.attack, fight.last_attack
  local side = (attack or last or { side = 1 }).side
  local pose = {
    x = upwind_x(last), y = HOME.y + 14 * math.sin(time * 1.7), facing = side, angle = 0.04 * math.sin(time), scale = 1,
    curl = time * 4, bolt = 1 + 0.2 * math.sin(time * 19),
  }
  if attack then
    local progress = warnings.progress(attack)
    pose.x = maths.lerp(pose.x, upwind_x(attack), math.min(progress * attack.seconds / CROSSING_SECONDS, 1))
    pose.scale, pose.angle = 1 + 0.25 * progress, -0.25 * side * progress
  elseif fight.since_strike < GUST_SECONDS then
    pose.x = pose.x + 40 * side + 6 * math.sin(time * 40)
    pose.scale, pose.angle = 1.1 - 0.25 * fight.since_strike / GUST_SECONDS, 0.14 * side
  end
  return pose
end

local function draw(fight, layers, actor)
  local attack = fight.attack
  if attack then
    table.insert(layers.back, warnings.sweep(attack, ARROWS_Y))
  elseif actor.mood == "strike" then
    -- The arrows stay, and go out one by one, so that the player sees how long the gust will last.
    local side = fight.last_attack.side
    table.insert(layers.back, {
      weather.items(STREAKS[side]),
      warnings.arrows(side, 1 - fight.since_strike / GUST_SECONDS, ARROWS_Y),
    })
  end
end

local parts = {
  { sprite = "season_gale_bolt", x = -60, y = 66, grow = "bolt", scale = 0.7, from_phase = 3 },
  { sprite = "season_gale_bolt", x = 50, y = 66, grow = "bolt", scale = 0.6, mirrored = true, from_phase = 3 },
}

-- The same sprites are added for each phase, in its colour.
for phase, color in ipairs(PHASE_COLORS) do
  local function add(part)
    part.color, part.from_phase = color, phase
    if phase < #PHASE_COLORS then part.to_phase = phase end
    table.insert(parts, part)
  end
  add { sprite = "season_gale_body" }
  if phase > 1 then add { sprite = "season_gale_curl", x = -92, y = 8, turn = "curl", scale = 1.25 } end
  add { sprite = "season_gale_smirk", moods = { idle = true } }
  add { sprite = "season_gale_cheeks", moods = { warning = true } }
  add { sprite = "season_gale_blowing", moods = { strike = true } }
end

---@type BossLook
return { home = HOME, pose = pose_of, draw = draw, strike_seconds = GUST_SECONDS, parts = parts }
