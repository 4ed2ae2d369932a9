-- This file draws the almanac: its tabs, a tile for each entry, and the card of the marked one.
local almanac = require "season.almanac"
local card = require "view.pages.card"
local cards = require "view.pages.almanac_cards"
local motion = require "view.pages.motion"
local page = require "season.pages.almanac"
local palette = require "palette"
local parts = require "view.pages.parts"
local pictures = require "view.pages.pictures"
local words = require "view.pages.words"

local colors = parts.colors

local view = {}

local CARD = { x = 1086, y = 395, w = 284, h = 310, scale = 1.2 }
local SWEEP_SECONDS = 0.018 -- Each tile comes in this long after the one to its left, or above it.

local function open_chapter()
  return almanac.chapters[state.open_page.chapter or 1]
end

-- What has not been found keeps only its outline, and says how to find it.
local function card_of(entry)
  local face = cards[open_chapter().name](entry.thing, entry.name)
  if entry.is_found then return face end
  face.color = "#9c88a8"
  face.picture = pictures.silhouette(face.picture, not face.unlock)
  if face.unlock then
    face.text = face.unlock.text
  else
    face.title, face.text, face.note = "Not found yet", open_chapter().hint, nil
  end
  return face
end

local function tile(button)
  local face, is_found = card_of(button.entry), button.entry.is_found
  local w, h = button.w, button.h
  local back = parts.box(0, 0, w, h, is_found and colors.button or "#46304f", colors.button_bottom)
  local color = is_found and palette.cream or palette.muted
  if open_chapter().tiles == "small" then return { back, parts.at(0, 0, { face.picture }, 0.64) } end
  if open_chapter().tiles == "medium" then
    local title = words.line(face.title, 0, 36, { size = 16, width = w - 12, color = color })
    return { back, parts.at(0, -13, { face.picture }, 0.7), title }
  end

  local unlock = face.unlock
  local style = { size = 20, width = w - 20, height = unlock and 30 or 56, font = "bold", color = color }
  return {
    back,
    parts.at(0, -36, { face.picture }, 1.1),
    words.block(face.title, 0, unlock and 46 or 62, style),
    unlock and parts.bar(0, 80, w - 32, unlock.reached, unlock.goal),
  }
end

local function tab(button)
  local chapter = almanac.chapters[button.chapter]
  local is_open = chapter == open_chapter()
  local color = is_open and palette.ink or palette.cream
  return {
    parts.button(button, { text = "", is_main = is_open }),
    words.line(chapter.title, 0, -10, { size = 21, width = button.w - 14, color = color }),
    words.line(("%d / %d"):format(almanac.count(chapter)), 0, 15, { size = 16, font = "regular", color = color }),
    is_open and words.line("▼", 0, button.h / 2 + 5, { size = 18, color = colors.amber }),
  }
end

---@param button Button
---@return Snapshot
function view.face(button)
  if button.entry then return tile(button) end
  if button.chapter then return tab(button) end
  if button.step then return parts.button(button, { text = button.step < 0 and "◄" or "►" }) end
  return parts.button(button, { text = "◄  Back" })
end

---@param button Button
---@return Movement? movement
---@return number? begins_at
function view.entrance(button)
  if not button.entry then return nil end
  return motion.POP, state.open_page.dealt_at + (button.column + button.line) * SWEEP_SECONDS
end

local function group_titles(buttons)
  local items, last = {}, nil
  for _, button in ipairs(buttons) do
    local group = button.group
    if group and group.title and group ~= last then
      local family = group.family and card.family(group.family.name)
      local style = { size = 22, width = 128, align = "left", color = family and family.color }
      table.insert(items, words.line(family and family.sign .. " " .. family.title or group.title, 44, button.y, style))
      last = group
    end
  end
  return items
end

local function detail(marked)
  if not marked.entry then
    local style = { size = 20, width = 270, height = 90, color = palette.muted }
    return {
      parts.panel(CARD.x, CARD.y, CARD.w * CARD.scale, 470),
      parts.emblem("season_almanac", CARD.x, CARD.y - 60, 110),
      words.block("All that you meet is written here. Mark a picture to read about it.", CARD.x, CARD.y + 60, style),
    }
  end
  local face = card_of(marked.entry)
  if face.unlock then face.foot = parts.bar(0, 0, CARD.w - 40, face.unlock.reached, face.unlock.goal) end
  return parts.at(CARD.x, CARD.y, card.items(face, CARD.w, CARD.h), CARD.scale)
end

---@param marked Button
---@param buttons Button[]
---@return Snapshot
function view.board(marked, buttons)
  local leaf, leaves = page.leaf()
  local found, total = almanac.count()
  return {
    parts.title("Almanac", game.width / 2, 44, 400),
    parts.bar(1126, 46, 250, found, total),
    parts.panel(460, 395, 872, 470),
    group_titles(buttons),
    detail(marked),
    leaves > 1 and words.line(("%d of %d"):format(leaf, leaves), 460, 660, { size = 20 }),
    parts.hint(702, marked.chapter and "opens it" or marked.step and "turns the page" or nil, "goes back"),
  }
end

return view
