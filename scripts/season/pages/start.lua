-- These are the buttons of the page before a season: the baskets, the years, and the way to the almanac.
local baskets = require "season.baskets"
local events = require "events"
local menu = require "menu"
local pages = require "pages"
local progress = require "progress"
local unlocks = require "season.unlocks"
local years = require "season.years"

local page = { first = "start" }

local BASKETS_AT_ONCE = 5
local BASKETS = { x = game.width / 2, y = 240, room = 1160, w = 216, h = 284, spacing = 232 }
local ARROWS = { x = game.width / 2, y = BASKETS.y, room = math.huge, w = 40, h = 90, spacing = 1212 }
local YEARS = { x = 590, y = 436, room = 480, w = 64, h = 52, spacing = 76 }
local LAST_ROW = { x = game.width / 2, y = 628, room = 800, w = 340, h = 58, spacing = 364 }

local function leaf_count()
  return math.ceil(#unlocks.basket_names() / BASKETS_AT_ONCE)
end

---Opens the page with the basket and the year of the last season chosen, unless they are locked now.
function page.open()
  local season = state.season_mode --[[@as Season]]
  local basket, year = progress.last_choice()
  if baskets[basket] and progress.is_open(baskets[basket].feat) then season.basket = basket end
  season.year = math.max(math.min(year, progress.latest_year(), #years), 1)
  pages.open("start")
end

-- Until the player turns to other baskets, those around the chosen one are on show.
local function shown_leaf(names)
  if state.open_page.leaf then return math.min(state.open_page.leaf, leaf_count()) end
  for i, name in ipairs(names) do
    if name == state.season_mode.basket then return math.ceil(i / BASKETS_AT_ONCE) end
  end
  return 1
end

---@return Button[]
function page.buttons()
  local basket_row, year_row, buttons = {}, {}, {}
  local names = unlocks.basket_names()
  local leaf = shown_leaf(names)
  for i = math.max(leaf - 1, 0) * BASKETS_AT_ONCE + 1, math.min(leaf * BASKETS_AT_ONCE, #names) do
    local is_locked = not progress.is_open(baskets[names[i]].feat)
    table.insert(basket_row, { id = "basket " .. names[i], basket = names[i], is_locked = is_locked })
  end
  for year = 1, #years do
    year_row[year] = { id = "year " .. year, year = year, is_locked = year > progress.latest_year() }
  end
  menu.add_row(buttons, BASKETS, basket_row)
  if #names > BASKETS_AT_ONCE then
    menu.add_row(buttons, ARROWS, { { id = "earlier", step = -1 }, { id = "later", step = 1 } })
  end
  menu.add_row(buttons, YEARS, year_row)
  menu.add_row(buttons, LAST_ROW, { { id = "almanac" }, { id = "start" } })
  return buttons
end

---@param button Button
function page.press(button)
  local season = state.season_mode --[[@as Season]]
  if button.is_locked then return pages.refuse() end
  if button.step then
    state.open_page.leaf = shown_leaf(unlocks.basket_names())
    return pages.turn_leaf(button.step, leaf_count())
  end

  game.play("select")
  season.basket = button.basket or season.basket
  season.year = button.year or season.year
  if button.id == "almanac" then
    pages.open("almanac")
  elseif button.id == "start" then
    progress.remember_choice(season.basket, season.year)
    pages.close()
    events.emit("season_start", season)
  end
end

return page
