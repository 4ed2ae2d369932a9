-- The boar waits by one trunk, paws the ground, and charges the other. It runs behind the basket, and never touches it.
local maths = require "maths"
local warnings = require "view.warnings"

local MIDDLE = game.width / 2
local HOME = { x = 210, y = 556 }
local RUN = 440 -- It stops this far from the middle, with its snout on the trunk.
local TRUNK = 596 -- A trunk is this far from the middle.
local CHARGE_SECONDS = 0.7
local LEAD_SECONDS = 0.06 -- The picture lags its pose, so the charge is this much early.
local DAZED_SECONDS = 1
local BURST_SECONDS = 0.35
local ARROWS_Y = 420
local DUST = { puffs = 3, y = 640, behind = 70, drift = 110, rate = 2.5, color = "#e8d0a8" }

local function charge(pose, attack, time)
  local run = 1 - maths.clamp((attack.seconds_left - LEAD_SECONDS) / CHARGE_SECONDS, 0, 1)
  pose.facing = attack.side
  pose.x = MIDDLE + attack.side * RUN * (2 * run * run - 1)
  pose.head = 0.3
  if run == 0 then
    pose.angle = 0.07 * attack.side
    pose.fore = 0.3 + math.sin(time * 16) -- It paws the ground.
  else
    local stride = math.sin(time * 30)
    pose.fore, pose.hind, pose.y = 1.5 * stride, -1.5 * stride, pose.y - 16 * math.abs(stride)
  end
end

local function pose_of(fight, time)
  local breath = math.sin(time * (2 + fight.phase))
  local side = fight.last_attack and fight.last_attack.side or -1
  local pose = {
    x = MIDDLE + side * RUN, y = HOME.y - 6 * (fight.phase - 1) + 2 * breath, facing = -side,
    head = 0.06 * breath, fore = 0, hind = 0, angle = 0,
  }
  if fight.attack then
    charge(pose, fight.attack, time)
  elseif fight.since_strike < DAZED_SECONDS then
    -- It bounces off the trunk, and shakes its head.
    local daze = 1 - fight.since_strike / DAZED_SECONDS
    local bounce = math.sin(math.pi * daze * daze)
    pose.facing, pose.angle = side, -0.25 * side * bounce
    pose.x, pose.y = pose.x - 60 * side * bounce, pose.y - 30 * bounce
    pose.head = 0.45 * daze * math.sin(time * 24)
  end
  return pose
end

local function dust(pose)
  local items = { hide_in = "reduced_motion" }
  for i = 1, DUST.puffs do
    local age = (state.effects.time * DUST.rate + i / DUST.puffs) % 1
    items[i] = {
      sprite = "season_boss_puff", color = DUST.color, scale = 0.3 + 0.7 * age, opacity = 1 - age,
      x = pose.x - pose.facing * (DUST.behind + DUST.drift * age), y = DUST.y - 30 * age,
    }
  end
  return items
end

local function draw(fight, layers, actor)
  local attack = fight.attack
  if attack then
    table.insert(layers.back, { dust(actor.pose), warnings.sweep(attack, ARROWS_Y) })
  elseif fight.since_strike < BURST_SECONDS then
    local age = fight.since_strike / BURST_SECONDS
    local x = MIDDLE + fight.last_attack.side * TRUNK
    table.insert(layers.back, { sprite = "season_boss_burst", x = x, y = HOME.y, scale = 1 + age, opacity = 1 - age })
  end
end

---@type BossLook
return {
  home = HOME,
  exit = { x = -900, y = 0 },
  pose = pose_of,
  draw = draw,
  parts = {
    { sprite = "season_boar_leg", x = -42, y = 42, turn = "fore", color = "#a898b0" },
    { sprite = "season_boar_leg", x = 52, y = 42, turn = "hind", color = "#a898b0" },
    { sprite = "season_boar_hackles", from_phase = 2 },
    { sprite = "season_boar_mane" },
    { sprite = "season_boar_body" },
    { sprite = "season_boar_leg", x = -68, y = 44, turn = "hind" },
    { sprite = "season_boar_leg", x = 22, y = 44, turn = "fore" },
    { sprite = "season_boar_head", x = 62, turn = "head" },
    { sprite = "season_boar_fury", x = 62, turn = "head", from_phase = 3 },
  },
}
