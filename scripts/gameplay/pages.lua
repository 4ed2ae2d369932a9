-- A page is a menu that stops the game: the choice of a basket, the almanac, the market, or a season's results.
-- Each is a module in season/pages/, and is drawn by the module of the same name in view/pages/.
-- This file gives it the input of both players.
local menu = require "menu"
local tuning = require "tuning"

local pages = {}

---@class Page
---@field first string The id of the button that is marked when it opens.
---@field follows_wave? boolean Then it ignores input at first, in case a press was meant for the wave.
---@field buttons fun(): Button[]
---@field press fun(button: Button): boolean? It returns true to start the next wave.
---@field second_press? fun(button: Button) It is called for the secondary button.

---This is the latest press on a page.
---@alias Press { id: string, at: number, is_second: boolean, is_refused?: boolean }

---Each field whose name ends in `at` holds the page's `age` at some moment.
---@class OpenPage
---@field name string
---@field menu Menu
---@field age number Seconds since it opened.
---@field marked_at number
---@field dealt_at number When its cards were last laid out.
---@field press? Press
---@field asking? string The id of a button that waits to be pressed again. Moving the mark calls that off.
---@field has_two_players? boolean
---@field leaf? integer Which part of a long list is on show, if it is not the first.
---@field chapter? integer The almanac's.
---@field back_to? string The page that opened this one.
---@field is_done? boolean The results have given way to those of the host.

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
  local before = state.open_page
  local self = { name = name, menu = before and before.menu or menu.new(""), back_to = before and before.name }
  self.age, self.marked_at, self.dealt_at = 0, 0, 0
  self.has_two_players = state.other_basket ~= nil
  state.open_page = self
  self.menu.marked = pages.current().first
end

---Closes the page that is open, if there is one.
function pages.close()
  state.open_page = nil
end

---Lets the player see and hear that the press did nothing.
function pages.refuse()
  game.play("miss")
  local press = state.open_page.press
  if press then press.is_refused = true end
end

---Shows another part of a long list. After the last comes the first.
---@param step integer -1 or 1.
---@param count integer How many parts there are.
function pages.turn_leaf(step, count)
  local self = state.open_page --[[@as OpenPage]]
  game.play("tick")
  self.leaf = ((self.leaf or 1) + step - 1) % count + 1
  self.dealt_at = self.age
end

---@param self OpenPage
local function note_mark(self, marked_before)
  if self.menu.marked == marked_before then return end
  game.play("tick")
  self.marked_at, self.asking = self.age, nil
end

-- A click is meant for what the pointer is over, and any other press for the marked button.
---@param self OpenPage
---@param page Page
---@param controls Input|Player
local function press(self, page, controls)
  local buttons = page.buttons()
  local button = menu.marked(self.menu, buttons) ---@type Button?
  if controls.pointer.active then button = menu.under(buttons, controls.pointer) end
  if not button then return false end

  local marked_before = self.menu.marked
  self.menu.marked = button.id
  note_mark(self, marked_before)
  self.press = { id = button.id, at = self.age, is_second = not controls.pressed.primary }
  if controls.pressed.primary then return page.press(button) end
  if page.second_press then page.second_press(button) end
end

---Plays one step of the open page, and tells whether the next wave should start.
---@param dt number
---@return boolean? starts_next_wave
function pages.update(dt)
  local self = state.open_page --[[@as OpenPage]]
  local page = pages.current()
  self.age = self.age + dt

  -- Either player can work a page. The press with which the second one joins does nothing else.
  local second = self.has_two_players and input.players and input.players[2]
  self.has_two_players = state.other_basket ~= nil
  local x, y = input.x, input.y
  if second then x, y = x + second.x, y + second.y end
  if page.follows_wave and self.age < tuning.draft.deaf_seconds then return menu.ignore(self.menu, x, y) end

  local marked_before = self.menu.marked
  menu.steer(self.menu, page.buttons, x, y, dt)
  menu.point(self.menu, page.buttons, second and second.pointer.active and second.pointer or input.pointer)
  note_mark(self, marked_before)

  if input.pressed.primary or input.pressed.secondary then return press(self, page, input) end
  if second and (second.pressed.primary or second.pressed.secondary) then return press(self, page, second) end
end

return pages
