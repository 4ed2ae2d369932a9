-- This file draws the results of a season, between the two panels of summary.lua.
local almanac = require "season.almanac"
local baskets = require "season.baskets"
local bosses = require "season.bosses"
local motion = require "view.pages.motion"
local palette = require "palette"
local parts = require "view.pages.parts"
local pictures = require "view.pages.pictures"
local plan = require "season.plan"
local progress = require "progress"
local results = require "results"
local summary = require "view.pages.summary"
local tuning = require "tuning"
local unlocks = require "season.unlocks"
local words = require "view.pages.words"

local colors = parts.colors

local view = {}

local MIDDLE = game.width / 2
local WIDTH = 572
local TRACK_Y = 246
local NEWS = { y = 438, height = 108, spacing = 36, most = 4 }
local CONFETTI = { count = 36, seconds = 4, sprites = { "apple", "pear", "golden", "leaf" } }

local function cause()
  local wave, payment = state.wave.number, state.season_mode.last_payment
  if results.has_won() then return ("You paid the rent of all %d waves"):format(wave) end
  if payment and payment.wave == wave and not payment.is_paid then
    return ("You fell short of the %s that was due after wave %d"):format(words.number(payment.points), wave)
  end
  return ("Your last life went in wave %d"):format(wave)
end

-- The track has a dot for each wave, and a boss at each act's end. It is lit as far as the player got.
local function track()
  local count = #tuning.season_mode.waves
  local spacing = (WIDTH - 44) / math.max(count - 1, 1)
  local left = MIDDLE - (WIDTH - 44) / 2
  local reached = math.min(state.wave.number, count)
  local function line(waves, color)
    local points = { 0, 0, (waves - 1) * spacing, 0 }
    return { shape = "line", x = left, y = TRACK_Y, points = points, stroke = 5, color = color }
  end
  local items = { line(count, colors.well), line(reached, palette.gold) }
  for wave = 1, count do
    local x, is_reached = left + (wave - 1) * spacing, wave <= reached
    local ends_act = wave % tuning.season_mode.waves_per_act == 0
    local boss = ends_act and bosses[state.season_mode.bosses[plan.act_number(wave)]]
    if boss then
      local picture = pictures.boss(boss)
      table.insert(items, parts.at(x, TRACK_Y, { is_reached and picture or pictures.silhouette(picture, true) }, 0.5))
    else
      local color = is_reached and palette.gold or colors.well
      table.insert(items, { shape = "circle", x = x, y = TRACK_Y, r = is_reached and 9 or 7, color = color })
    end
  end
  return { items, words.line("▲", left + (reached - 1) * spacing, TRACK_Y + 34, { size = 16, color = palette.gold }) }
end

local function unlock_line(unlock, y)
  local format = unlock.basket and "New basket: %s" or unlock.goal and "Feat done: %s" or "%s is open"
  local note_style = { size = 17, width = 250, align = "right", font = "regular" }
  return {
    parts.at(394, y, { summary.prize(unlock) }, 0.52),
    words.line(format:format(unlock.title), 424, y, { size = 20, width = 226, align = "left", color = colors.mint }),
    words.line(unlock.text, 910, y, note_style),
  }
end

local function unlock_lines()
  local list, items = unlocks.new(), {}
  if #list == 0 then
    local text = progress.is_practice() and "This was practice, so nothing is unlocked" or "No new unlock this time"
    return { words.line(text, MIDDLE, NEWS.y, { size = 20, color = palette.muted }) }
  end
  local count = math.min(#list, NEWS.most)
  for i = 1, count do
    local y = NEWS.y + (i - (count + 1) / 2) * math.min(NEWS.height / count, NEWS.spacing)
    local rest = i == count and #list > count and ("…and %d more, in the almanac"):format(#list - count + 1)
    items[i] = rest and words.line(rest, MIDDLE, y, { size = 18, color = colors.mint }) or unlock_line(list[i], y)
  end
  return items
end

local function news()
  local found, total = almanac.count()
  local new = almanac.count_new()
  local label = new > 0 and ("Almanac: %d new"):format(new) or "Almanac"
  return {
    parts.box(MIDDLE, 454, WIDTH, 152, colors.well),
    unlock_lines(),
    words.line(label, 372, 510, { size = 18, width = 170, align = "left" }),
    parts.bar(730, 510, 356, found, total),
  }
end

---@param marked Button
---@return Snapshot
function view.board(marked)
  local season = state.season_mode --[[@as Season]]
  local basket = baskets[season.basket] and baskets[season.basket].title or season.basket
  local last_wave = #tuning.season_mode.waves
  local run = ("Year %d  ·  %s  ·  wave %d of %d"):format(season.year, basket, state.wave.number, last_wave)
  local title = parts.title(results.title(), MIDDLE, 146, WIDTH)
  title.color = results.has_won() and palette.gold or palette.cream
  return {
    summary.panels(),
    parts.panel(MIDDLE, game.height / 2, 620, 520),
    title,
    words.line(cause(), MIDDLE, 192, { size = 20, width = WIDTH, font = "regular" }),
    track(),
    words.line(words.number(state.score), MIDDLE, 314, { size = 54, width = WIDTH, color = palette.gold }),
    words.line(run, MIDDLE, 358, { size = 18, width = WIDTH, color = palette.muted }),
    news(),
    parts.hint(650, marked.id == "done" and "goes on" or "opens it"),
  }
end

---@param button Button
---@return Snapshot
function view.face(button)
  if button.id == "almanac" then return parts.button(button, { text = "Almanac", emblem = "season_almanac" }) end
  return parts.button(button, { text = "Go on  ►", is_main = true })
end

---The buttons come in when the page begins to listen.
---@return Movement movement
---@return number begins_at
function view.entrance()
  return motion.POP, tuning.draft.deaf_seconds - motion.POP.seconds
end

---Fruit rains on a season that was won.
---@return Snapshot?
function view.over()
  local self = state.open_page --[[@as OpenPage]]
  if self.back_to or self.age > CONFETTI.seconds or not results.has_won() then return nil end
  local items = { hide_in = "reduced_motion" }
  for i = 1, CONFETTI.count do
    -- Multiples of these fractions spread evenly, and look random.
    local across, lag = i * 0.755 % 1, i * 0.57 % 1
    local speed = 520 + 240 * (i * 0.414 % 1)
    local y = (self.age - 2 * lag) * speed - 50
    local sprite = CONFETTI.sprites[i % #CONFETTI.sprites + 1]
    local x = across * game.width
    items[i] = { sprite = sprite, x = x, y = y, prev_y = y - speed / 60, angle = y / 150, scale = 0.6 }
  end
  return items
end

return view
