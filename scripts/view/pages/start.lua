-- This file draws the page before a season: the baskets, the years and the first boss.
local almanac = require "season.almanac"
local baskets = require "season.baskets"
local boss_notice = require "view.pages.boss_notice"
local card = require "view.pages.card"
local motion = require "view.pages.motion"
local palette = require "palette"
local parts = require "view.pages.parts"
local pictures = require "view.pages.pictures"
local progress = require "progress"
local unlocks = require "season.unlocks"
local words = require "view.pages.words"
local years = require "season.years"

local colors = parts.colors

local view = {}

local MIDDLE = game.width / 2
local DEAL_GAP_SECONDS = 0.05
local ACTIONS = { start = "starts", almanac = "opens it", earlier = "shows more", later = "shows more" }
local HARDSHIPS = { left = 92, y = 488, rows = 3, columns = 2, width = 400, spacing = 25 }

local function basket_face(button)
  local basket = baskets[button.basket]
  ---@type Card
  local face = {
    color = "#c8a8d8", picture = pictures.basket(button.basket),
    title = basket.title or button.basket, text = basket.text,
  }
  if button.is_locked then
    local unlock = unlocks.of_feat(basket.feat)
    face.color, face.left, face.text = "#9c88a8", "Locked", "To unlock:\n" .. unlock.text
    local outline = pictures.silhouette(pictures.basket(button.basket, true))
    face.picture = { outline, parts.emblem("season_lock", 0, 0, 40) }
    face.foot = parts.bar(0, 0, button.w - 28, unlock.reached, unlock.goal)
  elseif button.basket == state.season_mode.basket then
    face.color, face.foot = palette.gold, card.strip("► Your basket ◄", button.w, palette.gold)
  else
    face.foot = { words.line("Ready to take", 0, 0, { size = 16, color = colors.paper_note }) }
  end
  return card.items(face, button.w, button.h)
end

local function year_face(button)
  local is_chosen = button.year == state.season_mode.year
  local label = button.is_locked and "" or tostring(button.year)
  local is_won = button.year <= state.player_progress.years_won
  return {
    parts.button(button, { text = label, is_main = is_chosen, is_off = button.is_locked }),
    button.is_locked and parts.emblem("season_lock", 0, 0, 30),
    is_won and parts.emblem("season_feat", button.w / 2 - 6, -button.h / 2 + 6, 24),
    is_chosen and words.line("▲", 0, button.h / 2 + 6, { size = 16, color = palette.gold }),
  }
end

---@param button Button
---@return Snapshot
function view.face(button)
  if button.basket then return basket_face(button) end
  if button.year then return year_face(button) end
  if button.step then return parts.button(button, { text = button.step < 0 and "◄" or "►" }) end
  if button.id == "start" then return parts.button(button, { text = "Start the season  ►", is_main = true }) end
  return parts.button(button, { text = ("Almanac   %d / %d"):format(almanac.count()), emblem = "season_almanac" })
end

---@param button Button
---@param index integer
---@return Movement movement
---@return number begins_at
function view.entrance(button, index)
  if button.basket then return motion.DEAL, state.open_page.dealt_at + index * DEAL_GAP_SECONDS end
  return motion.POP, 0
end

-- A year's own hardship comes first, and then those that it keeps from the years before it.
local function hardships(year)
  local items, room = {}, HARDSHIPS.rows * HARDSHIPS.columns
  local count = math.max(year - 1, 1)
  for i = 1, math.min(count, room) do
    local text = years[year - i + 1] and years[year - i + 1].text or ""
    if i == room and count > room then text = ("…and %d more"):format(count - room + 1) end
    local x = HARDSHIPS.left + math.floor((i - 1) / HARDSHIPS.rows) * HARDSHIPS.width
    local y = HARDSHIPS.y + (i - 1) % HARDSHIPS.rows * HARDSHIPS.spacing
    local style = { size = 18, width = HARDSHIPS.width - 16, align = "left", font = i == 1 and "bold" or "regular" }
    items[i] = words.line("•  " .. text, x, y, style)
  end
  return items
end

local function year_panel(marked)
  local year, latest = marked.year or state.season_mode.year, progress.latest_year()
  local note = "Each year keeps the hardships of those before it"
  if year > latest then
    note = ("Locked: win year %d to open it"):format(year - 1)
  elseif year == latest and year < #years then
    note = ("Win this year to open year %d"):format(year + 1)
  end
  local note_color = year > latest and palette.red or colors.mint
  return {
    parts.panel(490, 490, 844, 186),
    words.line("Year " .. year, HARDSHIPS.left, 436, { size = 34, width = 240, align = "left", color = palette.gold }),
    hardships(year),
    words.line(note, HARDSHIPS.left, 564, { size = 17, width = 790, align = "left", color = note_color }),
  }
end

local function hint(marked)
  local action = ACTIONS[marked.id] or not marked.is_locked and "takes it" or nil
  local item = parts.hint(688, action)
  local is_seat_free = input.players and input.players[2] and not state.other_basket
  if not is_seat_free then return item end
  local invitation = ("Player 2: press %s to join"):format(game.binding("primary", 2))
  return { item, words.block(invitation, 1130, 628, { size = 20, width = 220, height = 60, color = colors.mint }) }
end

---@param marked Button
---@return Snapshot
function view.board(marked)
  return {
    parts.title("Choose a basket and a year", MIDDLE, 54, 900),
    year_panel(marked),
    parts.panel(1070, 490, 284, 186),
    parts.at(1070, 492, { boss_notice(1) }),
    hint(marked),
  }
end

return view
