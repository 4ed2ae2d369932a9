-- This file draws the line under the clock: the boss that ends this act, or how far its fight has come.
local bosses = require "season.bosses"
local pace = require "pace"
local palette = require "palette"
local parts = require "view.hud_parts"
local plan = require "season.plan"
local tuning = require "tuning"

local boss_bar = {}

local MIDDLE = game.width / 2
local Y = 52
local BAR = { left = 660, y = Y, width = 130, height = 10 }
local BAR_STEPS = 65 -- The bar moves this many times in a fight.
local ICON_SCALE = 0.26

local function name_with_icon(boss, text, right, max_width, color)
  local label = parts.fitted(parts.label(text, right, Y, 17, color, "right"), max_width)
  local width = game.measure(text, { size = label.size })
  return { label, boss.icon and { sprite = boss.icon, x = right - width - 19, y = Y - 1, scale = ICON_SCALE } }
end

local function coming()
  local act = plan.act_number(state.wave.number)
  local name = state.season_mode.bosses[act]
  if not bosses[name] then return false end
  local wave_number = act * tuning.season_mode.waves_per_act
  local text = ("%s in wave %d"):format(bosses[name].title, wave_number)
  local width = math.min(game.measure(text, { size = 17 }), 260)
  return name_with_icon(bosses[name], text, MIDDLE + width / 2 + 14, width, palette.muted)
end

-- The bar has a notch where each phase begins.
local function fighting(name, share)
  local boss = bosses[name]
  local items = {
    name_with_icon(boss, boss.title, BAR.left - 10, 140, palette.red),
    parts.bar({ left = BAR.left - 2, y = Y, width = BAR.width + 4, height = BAR.height + 4 }, 1, palette.ink),
    parts.bar(BAR, 1, palette.faint),
    parts.bar(BAR, share, palette.red),
  }
  for phase = 1, #boss.phases - 1 do
    local x = BAR.left + BAR.width * phase / #boss.phases
    items[4 + phase] = { shape = "rect", x = x, y = Y, w = 3, h = BAR.height, color = palette.ink }
  end
  return items
end

---Returns the items of the line, or false if the act has no boss.
---@return Snapshot|false
function boss_bar.items()
  local fight = state.season_mode.fight
  if not fight then return game.cached(coming) end
  local share = math.floor(state.wave.clock / pace.seconds() * BAR_STEPS) / BAR_STEPS
  return bosses[fight.boss] ~= nil and game.cached(fighting, fight.boss, share)
end

return boss_bar
