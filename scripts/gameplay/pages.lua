-- A page is a menu that stops the game: the choice of a basket, the almanac, the market, or a season's results.
-- Each is a module in season/pages/, and this file gives it the input of both players.
local menu = require "menu"
local tuning = require "tuning"

local pages = {}

---@class Page
---@field first string The id of the button that is marked when it opens.
---@field buttons fun(): Button[]
---@field press fun(button: Button): boolean? It returns true to start the next wave.
---@field second_press? fun(button: Button) It is called for the secondary button.

---@class OpenPage
---@field name string
---@field menu Menu
---@field age number Seconds since it opened.

---@class (partial) State
---@field open_page? OpenPage

---Returns the module of the page that is open. It is required only now, because pages open one another.
---@return Page
function pages.current()
  return require("season.pages." .. state.open_page.name)
end

---Opens a page in place of any other.
---@param name string
function pages.open(name)
  state.open_page = { name = name, menu = menu.new(""), age = 0 }
  state.open_page.menu.marked = pages.current().first
end

---Closes the page that is open, if there is one.
function pages.close()
  state.open_page = nil
end

-- Either player can work a page.
local function shared_input()
  local second = input.players and input.players[2]
  if not second then return input end
  return {
    x = input.x + second.x,
    y = input.y + second.y,
    pointer = input.pointer.active and second.x == 0 and second.y == 0 and not second.pressed.primary
      and input.pointer or second.pointer,
    pressed = {
      primary = input.pressed.primary or second.pressed.primary,
      secondary = input.pressed.secondary or second.pressed.secondary,
    },
  }
end

---Plays one step of the open page, and tells whether the next wave should start.
---@param dt number
---@return boolean? starts_next_wave
function pages.update(dt)
  local self = state.open_page --[[@as OpenPage]]
  local page = pages.current()
  self.age = self.age + dt
  -- Input is ignored at first, so that a key press that was meant for the wave buys nothing.
  if self.age < tuning.draft.deaf_seconds then return false end

  local controls = shared_input()
  local marked_before = self.menu.marked
  local button = menu.update(self.menu, page.buttons(), controls.x, controls.y, controls.pointer)
  if self.menu.marked ~= marked_before then game.play("tick") end
  if not button then return false end

  if controls.pressed.primary then return page.press(button) end
  if controls.pressed.secondary and page.second_press then page.second_press(button) end
end

return pages
