-- These two panels sum up a run: its build on the left, and its best load and the next unlock on the right.
-- They leave the middle free, for a season's results and then for the host's own.
local motion = require "view.pages.motion"
local owned = require "view.pages.owned"
local palette = require "palette"
local parts = require "view.pages.parts"
local pictures = require "view.pages.pictures"
local progress = require "progress"
local unlocks = require "season.unlocks"
local words = require "view.pages.words"

local summary = {}

-- The host's results are 620 wide and 520 high, in the middle of the field.
local PANEL = { from_middle = 474, w = 296, h = 520 }
local WIDTH = PANEL.w - 32
local GRAFTS_HEIGHT = 96
local LOAD_ROOM = 130 -- A taller load is drawn smaller.
local FADE_SECONDS = 0.4

local function build_panel()
  local has_grafts = state.season_mode and #state.season_mode.grafts > 0
  local top, bottom = -220, 248 - (has_grafts and GRAFTS_HEIGHT or 0)
  return {
    parts.panel(0, 0, PANEL.w, PANEL.h),
    parts.heading("Your build", 0, -238, WIDTH),
    owned.perks(0, (top + bottom) / 2, WIDTH, bottom - top),
    has_grafts and { parts.heading("Grafts", 0, bottom + 16, WIDTH), owned.grafts(0, bottom + 62, WIDTH, 64) },
  }
end

local function best_load()
  local best = state.richest_bank
  local basket, height = pictures.loaded_basket(state.season_mode and state.season_mode.basket, best.kinds or {})
  local scale = math.min(LOAD_ROOM / height, 1.15)
  local text = best.load > 0 and best.load .. " fruit, for" or "Nothing was banked"
  return {
    parts.panel(0, -110, PANEL.w, 300),
    parts.heading("Best load", 0, -238, WIDTH),
    parts.at(0, -52 - 34 * scale, basket, scale),
    words.line(text, 0, -26, { size = 20, width = WIDTH }),
    best.load > 0 and parts.money(best.points, 0, 10, { size = 32, width = WIDTH - 50, color = palette.gold }),
  }
end

---Returns a small picture of what is unlocked, centred on 0, 0.
---@param unlock Unlock
---@return Item
function summary.prize(unlock)
  if not unlock.basket then return parts.emblem("season_feat", 0, 0, 54) end
  return parts.at(0, 0, { pictures.basket(unlock.basket, true) }, 0.62)
end

local function cheer_for(unlock)
  local text = (unlock.basket and "New basket: %s!" or "Feat done: %s!"):format(unlock.title)
  return words.line(text, 0, 74, { size = 20, width = WIDTH, color = parts.colors.mint })
end

-- A season has a page for what it has unlocked. After any other run, that news takes the place of the heading.
local function unlock_panel()
  local news = not state.season_mode and unlocks.new()[1]
  local cheer = news and cheer_for(news)
  local unlock = unlocks.next()
  local items = { parts.panel(0, 156, PANEL.w, 208) }
  if not unlock then
    local done = words.line("Nothing is left to unlock", 0, 220, { size = 22, width = WIDTH })
    return { items, cheer, parts.emblem("season_feat", 0, 146, 90), done }
  end
  local heading = unlock.basket and "Next unlock: a basket for the Season" or "Next goal"
  if progress.is_practice() then heading = "Practice unlocks nothing" end
  return {
    items,
    cheer or parts.heading(heading, 0, 74, WIDTH),
    parts.at(-86, 126, { summary.prize(unlock) }),
    words.line(news and "Next: " .. unlock.title or unlock.title, -32, 126, { size = 26, width = 164, align = "left" }),
    words.block(unlock.text, 0, 184, { size = 18, width = WIDTH, height = 48 }),
    parts.bar(0, 230, WIDTH, unlock.reached, unlock.goal),
  }
end

---Returns both panels.
---@return Snapshot
function summary.panels()
  local x, y = game.width / 2, game.height / 2
  return {
    parts.at(x - PANEL.from_middle, y, build_panel()),
    parts.at(x + PANEL.from_middle, y, { best_load(), unlock_panel() }),
  }
end

---Returns the panels of a run that has no results page of its own, just before the host's and beside those.
---@return Snapshot?
function summary.beside_results()
  local seconds_left = state.wave.ending
  if state.season_mode or not seconds_left or seconds_left >= FADE_SECONDS then return nil end
  return motion.fade_in({ parts.VEIL, summary.panels() }, 1 - seconds_left / FADE_SECONDS)
end

return summary
