-- This file draws the lines that come and go: titles, a boss's words, lessons, and feats that have been done.
local bosses = require "season.bosses"
local feats = require "feats"
local lessons = require "lessons"
local numerals = require "numerals"
local pace = require "pace"
local palette = require "palette"
local parts = require "view.hud_parts"
local plan = require "season.plan"
local tuning = require "tuning"

local banners = {}

local MIDDLE = game.width / 2
local MAX_WIDTH = game.width - 160
local TITLE_SECONDS = 2.4
local PHASE_SECONDS = 3.5
local FADE_SECONDS = 0.4
local LESSON_FADE_SECONDS = 0.25
local PHASE_Y = 384
local LESSON_Y = 422
local PAGE_LINE_Y = 692
local FEAT = { x = game.width - 200, y = 170, width = 340, height = 66 }

local function line(text, y, size, color)
  return parts.fitted(parts.label(text, MIDDLE, y, size, color), MAX_WIDTH)
end

local function faded(items, opacity)
  return { shape = "group", camera = false, opacity = math.min(opacity, 1), items = items }
end

local function season_title(number, rent_due)
  local boss = plan.boss()
  local rent_line = line("Rent " .. numerals.whole(rent_due), 312, 28, palette.cream)
  if boss then
    local rule = (boss.text or ""):gsub("%s+", " ")
    return { line(boss.title, 216, 68, palette.red), line(rule, 272, 30, palette.cream), rent_line }
  end
  local opens_act = (number - 1) % tuning.season_mode.waves_per_act == 0
  if not opens_act then return { line("Wave " .. number, 252, 68, palette.gold), rent_line } end
  return {
    line("Act " .. plan.act_number(number), 196, 34, palette.cream),
    line(pace.numbers().title, 252, 62, palette.gold),
    rent_line,
  }
end

local function title()
  local number = state.wave.number
  if state.season_mode then return season_title(number, state.effects.rent_due) end
  return { line("Wave " .. number, 232, 68, palette.gold), line(pace.numbers().title or "", 292, 32, palette.cream) }
end

-- The first phase's words wait until the title has gone.
local function phase_line(fight)
  local age = fight.phase == 1 and fight.phase_age - TITLE_SECONDS or fight.phase_age
  if age < 0 or age > PHASE_SECONDS then return false end
  local phase = bosses[fight.boss] and bosses[fight.boss].phases[fight.phase]
  if not (phase and phase.says) then return false end
  local words = game.cached(line, phase.says, PHASE_Y, 34, palette.gold)
  return faded(words, math.min(age, PHASE_SECONDS - age) / FADE_SECONDS)
end

local function lesson(y, size)
  local text = lessons.prompt()
  return text and faded(game.cached(line, text, y, size, palette.cream), state.shown_lesson.shown / LESSON_FADE_SECONDS)
end

local function feat_title(name)
  return "Feat done: " .. (feats[name] and feats[name].title or name)
end

local function feat_card(name)
  local x, y, width, height = FEAT.x, FEAT.y, FEAT.width, FEAT.height
  local left = x - width / 2 + 66
  local text = feats[name] and feats[name].text or ""
  return {
    { shape = "rect", x = x, y = y, w = width, h = height, corner = 14, color = palette.panel },
    { shape = "rect", x = x, y = y, w = width, h = height, corner = 14, stroke = 3, color = palette.gold },
    { sprite = "season_feat", x = left - 32, y = y, scale = 0.56 },
    parts.fitted(parts.label(feat_title(name), left, y - 12, 22, palette.gold, "left"), width - 80),
    parts.fitted(parts.label(text, left, y + 15, 17, palette.cream, "left"), width - 80),
  }
end

---Returns the items for a wave.
---@return Snapshot
function banners.in_wave()
  local wave, season, effects = state.wave, state.season_mode, state.effects
  local feat = effects.feats[1]
  local shows_title = wave.clock < TITLE_SECONDS and not effects.count
  return {
    shows_title and faded(game.cached(title), (TITLE_SECONDS - wave.clock) / FADE_SECONDS),
    season and season.fight and phase_line(season.fight),
    feat and faded(game.cached(feat_card, feat.name), feat.seconds_left / FADE_SECONDS),
    lesson(LESSON_Y, 30),
  }
end

---Returns the one line that a page has room for.
---@return Item?
function banners.on_page()
  local feat = state.effects.feats[1]
  return feat and line(feat_title(feat.name), PAGE_LINE_Y, 26, palette.gold) or lesson(PAGE_LINE_Y, 24)
end

return banners
