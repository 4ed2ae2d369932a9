-- These are the buttons of the page before a season: the baskets, the years, and the way to the almanac.
local baskets = require "season.baskets"
local events = require "events"
local pages = require "pages"
local progress = require "progress"
local years = require "season.years"

local page = { first = "start" }

local function add_row(buttons, y, height, max_spacing, entries)
  local spacing = math.min(max_spacing, (game.width - 40) / #entries)
  for i, button in ipairs(entries) do
    button.x = game.width / 2 + (i - (#entries + 1) / 2) * spacing
    button.y, button.w, button.h = y, spacing - 16, height
    table.insert(buttons, button)
  end
end

---@return Button[]
function page.buttons()
  local basket_row, year_row, buttons = {}, {}, {}
  for name, kind in pairs(baskets) do
    table.insert(basket_row, { id = "basket " .. name, basket = name, is_locked = not progress.is_open(kind.feat) })
  end
  for year = 1, #years do
    year_row[year] = { id = "year " .. year, year = year, is_locked = year > progress.latest_year() }
  end
  add_row(buttons, 270, 270, 244, basket_row)
  add_row(buttons, 470, 64, 150, year_row)
  add_row(buttons, 630, 64, 300, { { id = "almanac" }, { id = "start" } })
  return buttons
end

---@param button Button
function page.press(button)
  local season = state.season_mode --[[@as Season]]
  if button.is_locked then return game.play("miss") end
  game.play("select")
  season.basket = button.basket or season.basket
  season.year = button.year or season.year
  if button.id == "almanac" then
    pages.open("almanac")
  elseif button.id == "start" then
    pages.close()
    events.emit("season_start", season)
  end
end

return page
