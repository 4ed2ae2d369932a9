-- The owl hangs on slow wings, and stares down at the perks that it will put to sleep.
local palette = require "palette"
local perk_row = require "view.perk_row"
local warnings = require "view.warnings"

local HOME = { x = 250, y = 320 }
local EYES = { x = 29, y = -54 }
local FLASH_SECONDS = 0.7
local BEAM = { half_width = 22, color = "#fff0b020", bottom_color = "#fff0b090" }
local DIAL_SCALE = 0.62
local SIGN_Y = 590
local STARING = { warning = true, strike = true }

local function pose_of(fight, time)
  local beat = math.sin(time * 4)
  local pose = {
    x = HOME.x + 30 * math.sin(time * 0.5), y = HOME.y - 10 * beat, scale = 1,
    wing = 0.2 + 0.5 * beat, head = 0.25 * math.sin(time * 0.9) ^ 5, spiral = time * 9,
  }
  if fight.attack then
    local progress = warnings.progress(fight.attack)
    pose.y, pose.scale, pose.head = HOME.y, 1 + 0.15 * progress, 0
    pose.wing = -0.75 * progress + 0.06 * math.sin(time * 26)
  elseif fight.since_strike < FLASH_SECONDS then
    pose.y, pose.scale, pose.head, pose.wing = HOME.y + 40, 1.25, 0, 0.9
  end
  return pose
end

-- The beam begins at the owl's home, so that it suits the moving owl and the still one alike.
local function beam(x, y, strength)
  local half_width, top = BEAM.half_width * strength, HOME.y + EYES.y
  return {
    shape = "polygon", color = BEAM.color, bottom_color = BEAM.bottom_color,
    points = { HOME.x - EYES.x, top, HOME.x + EYES.x, top, x + half_width, y, x - half_width, y },
  }
end

local function stare_at(attack, index, layers)
  local x, y = perk_row.place(index)
  table.insert(layers.back, beam(x, y, 0.4 + 0.6 * warnings.progress(attack)))
  table.insert(layers.hud, {
    warnings.dial(attack, x, y, DIAL_SCALE),
    { sprite = "season_owl_spiral", x = x, y = y - 40, scale = 0.7, color = palette.cream },
  })
end

local function draw(fight, layers, actor)
  local attack = fight.attack
  if attack then
    for _, name in ipairs(attack.perks) do
      for index, owned in ipairs(state.perks) do
        if owned == name then stare_at(attack, index, layers) end
      end
    end
    table.insert(layers.back, warnings.countdown(attack, HOME.x, SIGN_Y))
  elseif actor.mood == "strike" then
    local age, pose = fight.since_strike / FLASH_SECONDS, actor.pose
    local ring = {
      shape = "circle", x = pose.x, y = pose.y + EYES.y, r = 80 + 420 * age, stroke = 10, opacity = 1 - age,
      color = palette.cream,
    }
    table.insert(layers.back, { hide_in = "reduced_motion", ring })
  end
end

---@type BossLook
return {
  home = HOME,
  pose = pose_of,
  draw = draw,
  parts = {
    { sprite = "season_owl_moon", y = -30, from_phase = 3 },
    { sprite = "season_owl_wing", x = 42, y = -14, turn = "wing" },
    { sprite = "season_owl_wing", x = -42, y = -14, turn = "wing", mirrored = true },
    { sprite = "season_owl_body" },
    { sprite = "season_owl_head", y = -56, turn = "head" },
    { sprite = "season_owl_wink", y = -56, turn = "head", to_phase = 1 },
    { sprite = "season_owl_spiral", x = -EYES.x, y = EYES.y, turn = "spiral", moods = STARING },
    { sprite = "season_owl_spiral", x = EYES.x, y = EYES.y, turn = "spiral", moods = STARING, from_phase = 2 },
  },
}
