-- This file draws the open page. Each page's own file says what is on it, and this one marks and moves its buttons.
local menu = require "menu"
local motion = require "view.pages.motion"
local pages = require "pages"
local parts = require "view.pages.parts"
local summary = require "view.pages.summary"

local view = {}

---@class PageView
---@field board fun(marked: Button, buttons: Button[]): Snapshot All that is not a button.
---@field face fun(button: Button): Snapshot A button, centred on 0, 0.
---@field entrance fun(button: Button, index: integer): Movement?, number? How it comes in, and at what age of the page.
---@field over? fun(buttons: Button[]): Snapshot? What moves in front of the page. It is called in every step.

---@type table<string, PageView>
local views = {
  almanac = require "view.pages.almanac",
  market = require "view.pages.market",
  results = require "view.pages.results",
  start = require "view.pages.start",
}

local FADE_SECONDS = 0.2
local LIFT = 1 / 40 -- A marked button is raised by this share of its height.

local function placed(page, button, is_marked)
  local face = { page.face(button), is_marked and parts.mark(button.w, button.h) }
  local lift = is_marked and math.floor(button.h * LIFT) or 0
  return parts.at(button.x, button.y - lift, face, button.scale)
end

local function layout(self)
  local page = views[self.name]
  local buttons = pages.current().buttons()
  local marked = menu.marked(self.menu, buttons)
  local pieces = {}
  for i, button in ipairs(buttons) do
    local movement, begins_at = page.entrance(button, i)
    local group = placed(page, button, button == marked)
    local piece = { id = button.id, group = group, movement = movement, at = begins_at }
    -- The marked button goes last, so that it is in front of its neighbours.
    table.insert(pieces, button == marked and #pieces + 1 or 1, piece)
  end
  return { board = page.board(marked, buttons), buttons = buttons, pieces = pieces }
end

---@param self OpenPage
local function moving(self, piece)
  local press = self.press
  if piece.movement and self.age < piece.at + piece.movement.seconds then
    return motion.play(piece.group, piece.movement, self.age - piece.at)
  elseif press and press.id == piece.id and press.at >= self.marked_at then
    return motion.play(piece.group, press.is_refused and motion.REFUSE or motion.PRESS, self.age - press.at)
  elseif piece.id == self.menu.marked then
    return motion.play(piece.group, motion.NOD, self.age - self.marked_at)
  end
  return piece.group
end

---Returns the items of the open page, or of the results of a run that has ended. It is nil if there are none.
---@return Snapshot?
function view.items()
  local self = state.open_page
  if not self then return summary.beside_results() end
  if self.is_done then return { parts.VEIL, summary.panels() } end

  local kept = game.cached(layout, self)
  local buttons = {}
  for i, piece in ipairs(kept.pieces) do
    buttons[i] = moving(self, piece)
  end
  local over = views[self.name].over
  return {
    self.back_to and parts.VEIL or motion.fade_in({ parts.VEIL }, self.age / FADE_SECONDS),
    motion.fade_in(kept.board, self.age / FADE_SECONDS),
    buttons,
    over and over(kept.buttons),
  }
end

return view
