-- The page after a season has a button that ends the run, and a way to the almanac.
local menu = require "menu"
local pages = require "pages"
local results = require "results"

local page = { first = "done", follows_wave = true }

local ROW = { x = game.width / 2, y = 572, room = 600, w = 276, h = 56, spacing = 296 }

---@return Button[]
function page.buttons()
  local buttons = {}
  menu.add_row(buttons, ROW, { { id = "almanac" }, { id = "done" } })
  return buttons
end

---@param button Button
function page.press(button)
  game.play("select")
  if button.id == "almanac" then return pages.open("almanac") end
  state.open_page.is_done = true
  results.finish()
end

return page
