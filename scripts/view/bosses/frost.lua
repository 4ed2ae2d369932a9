-- The frost hangs over its sheet of ice. It draws a breath while rime creeps along the boughs, and breathes on them.
local tuning = require "tuning"
local warnings = require "view.warnings"

local MIDDLE = game.width / 2
local HOME = { x = 1040, y = 300 }
local BREATH = { seconds = 0.9, puffs = 8, mouth_y = 46, end_y = 150, color = "#d0f4ff" }
local RIME = { y = 104, height = 60, items = { { sprite = "season_frost_rime", stretch_y = -1.2 } } }
local SHADE = "#acbcec" -- It is dimmer than an icicle, so that one stands out as it falls past.
local SIGN_Y = 230
local FREEZE_SPEED = 1.5 -- The ice spreads over the ground this many times a second.

local function pose_of(fight, time)
  local pose = {
    x = HOME.x + 40 * math.sin(time * 0.6), y = HOME.y + 12 * math.sin(time * 1.5), angle = 0.05 * math.sin(time * 0.9),
    scale = 1, hand = 0.3 + 0.2 * math.sin(time * 2), beard = 0.05 * math.sin(time * 1.8), halo = time / 4, mouth = 0,
  }
  if fight.attack then
    local progress = warnings.progress(fight.attack)
    pose.scale, pose.angle, pose.mouth = 1 + 0.18 * progress, 0.2 * progress, 0.6
    pose.hand = -0.3 + 0.15 * math.sin(time * 30)
  elseif fight.since_strike < BREATH.seconds then
    pose.x, pose.angle, pose.mouth, pose.hand = pose.x - 50, -0.15, 1.2, 1.2
    pose.beard = 0.15 * math.sin(time * 26)
  end
  return pose
end

-- Shows the middle of some items that are as wide as the field.
local function spreading(items, y, share)
  local half_width = game.width * 0.53 * share
  local clip = { -half_width, -RIME.height, 2 * half_width, 2 * RIME.height }
  return { shape = "group", camera = false, x = MIDDLE, y = y, clip = clip, items = items }
end

-- Crystals grow out of the ice, and are taller in each phase.
local function ice(phase, share)
  local crystals = phase > 1 and { sprite = "season_frost_rime", y = -12, stretch_y = math.min(0.35 * phase, 1.1) }
  return spreading({ crystals, { sprite = "season_frost_ice" } }, tuning.fall.ground_y - 9, share)
end

local function breath(pose, age)
  local items = { hide_in = "reduced_motion" }
  for i = 1, BREATH.puffs do
    local along = math.min(age * 3, 1) * (i / BREATH.puffs) ^ 1.5
    items[i] = {
      sprite = "season_boss_puff", color = BREATH.color, opacity = 0.8 * (1 - age * age), scale = 0.6 + 1.7 * along,
      x = pose.x - 30 - along * (pose.x - 180), angle = i + 2 * age,
      y = BREATH.end_y + (pose.y + BREATH.mouth_y - BREATH.end_y) * (1 - along) ^ 2,
    }
  end
  return items
end

local function draw(fight, layers, actor)
  table.insert(layers.back, game.cached(ice, fight.phase, math.min(state.wave.clock * FREEZE_SPEED, 1)))
  local attack = fight.attack
  if attack then
    table.insert(layers.back, {
      spreading(RIME.items, RIME.y, warnings.progress(attack)),
      warnings.countdown(attack, MIDDLE, SIGN_Y),
    })
  elseif actor.mood == "strike" then
    table.insert(layers.back, breath(actor.pose, fight.since_strike / BREATH.seconds))
  end
end

local parts = {
  { sprite = "season_frost_halo", turn = "halo", from_phase = 3 },
  { sprite = "season_frost_crown", to_phase = 1 },
  { sprite = "season_frost_great_crown", from_phase = 2 },
  { sprite = "season_frost_beard", turn = "beard" },
  { sprite = "season_frost_head" },
  { sprite = "season_frost_mouth", y = BREATH.mouth_y, grow = "mouth", moods = { warning = true, strike = true } },
  { sprite = "season_frost_hand", x = 104, y = 92, turn = "hand" },
  { sprite = "season_frost_hand", x = -104, y = 92, turn = "hand", mirrored = true },
}
for _, part in ipairs(parts) do
  part.color = SHADE
end

---@type BossLook
return { home = HOME, pose = pose_of, draw = draw, strike_seconds = BREATH.seconds, parts = parts }
