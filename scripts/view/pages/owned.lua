-- This file draws the perks and the grafts that the player owns, for the market and the results.
local build = require "build"
local card = require "view.pages.card"
local grafts = require "season.grafts"
local lists = require "lists"
local palette = require "palette"
local parts = require "view.pages.parts"
local perks = require "perks"
local words = require "view.pages.words"

local owned = {}

local MAX_ICON_SIZE = 60
local LINE = { min_height = 40, max_height = 62 }

---Returns a perk's own words on what it has counted, if it has any.
---@param name string
---@return string? status
function owned.status_of(name)
  local perk = perks[name]
  return perk and perk.status and perk.status(build.memory_of(name) or {})
end

-- Returns icons in rows around `x` and `y`, as large as there is room for. Each has a `sprite`, and perhaps a `count`.
local function icon_grid(entries, x, y, w, h)
  local size = MAX_ICON_SIZE
  while size > 1 and math.floor(w / size) * math.floor(h / size) < #entries do
    size = size - 1
  end
  local columns = math.min(math.floor(w / size), #entries)
  local items = {}
  for i, entry in ipairs(entries) do
    local icon_x = x + ((i - 1) % columns - (columns - 1) / 2) * size
    local icon_y = y + (math.floor((i - 1) / columns) - (math.ceil(#entries / columns) - 1) / 2) * size
    local count_style = { size = 17, outline_color = palette.ink }
    items[i] = {
      parts.icon(entry.sprite, icon_x, icon_y, size * 0.92),
      (entry.count or 1) > 1 and words.line("×" .. entry.count, icon_x + size / 4, icon_y + size / 3, count_style),
    }
  end
  return items
end

---Returns the icons of the season's grafts, within a rectangle around `x` and `y`.
---@return Snapshot
function owned.grafts(x, y, w, h)
  local entries, is_listed = {}, {}
  for _, name in ipairs(state.season_mode.grafts) do
    if grafts[name] and not is_listed[name] then
      local count = lists.count(state.season_mode.grafts, name)
      table.insert(entries, { sprite = card.icon_of(grafts[name]), count = count })
    end
    is_listed[name] = true
  end
  return icon_grid(entries, x, y, w, h)
end

local function perk_line(name, left, y, w, height)
  local perk = perks[name]
  local family = perk.family and card.family(perk.family)
  local status = owned.status_of(name)
  local below = family and family.sign .. " " .. (status or family.title) or status
  local x, width = left + height + 4, w - height - 4
  return {
    parts.icon(card.icon_of(perk), left + height / 2, y, height - 6),
    words.line(perk.title or name, x, below and y - 10 or y, { size = 20, width = width, align = "left" }),
    words.line(below, x, y + 11, { size = 16, width = width, align = "left", color = family and family.color }),
  }
end

---Returns a line for each perk from the top of a rectangle around `x` and `y`, or only icons if there are too many.
---@return Snapshot
function owned.perks(x, y, w, h)
  local names, icons = {}, {}
  for _, name in ipairs(state.perks) do
    if perks[name] then
      table.insert(names, name)
      table.insert(icons, { sprite = card.icon_of(perks[name]) })
    end
  end
  if #names == 0 then return { words.line("No perks", x, y, { size = 20, color = palette.muted }) } end
  local height = math.min(h / #names, LINE.max_height)
  if height < LINE.min_height then return icon_grid(icons, x, y, w, h) end

  local items = {}
  for i, name in ipairs(names) do
    items[i] = perk_line(name, x - w / 2, y - h / 2 + (i - 0.5) * height, w, height)
  end
  return items
end

return owned
