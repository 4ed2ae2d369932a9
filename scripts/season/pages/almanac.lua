-- These are the almanac's buttons: a tab for each chapter, and a tile for each entry on the open leaf.
local almanac = require "season.almanac"
local menu = require "menu"
local pages = require "pages"

local page = { first = "chapter 1" }

local TABS = { x = game.width / 2, y = 116, room = 1240, w = 146, h = 60, spacing = 155 }
local ARROWS = { x = 460, y = 660, room = 400, w = 64, h = 44, spacing = 220 }

-- Small and medium tiles leave room on the left for the titles of their groups.
local GRIDS = {
  small = { columns = 9, rows = 6, x = 222, y = 208, w = 68, h = 68, step_x = 77, step_y = 75 },
  medium = { columns = 5, rows = 4, x = 238, y = 227, w = 134, h = 102, step_x = 144, step_y = 112 },
  large = { columns = 4, rows = 2, x = 142, y = 284, w = 198, h = 208, step_x = 212, step_y = 222 },
}

-- Returns the rows of the open chapter, and their grid. Each group begins a row.
local function rows_and_grid()
  local chapter = almanac.chapters[state.open_page.chapter or 1]
  local grid, rows = GRIDS[chapter.tiles or "large"], {}
  for _, group in ipairs(chapter.groups()) do
    for i, entry in ipairs(group.entries) do
      if (i - 1) % grid.columns == 0 then table.insert(rows, { group = group }) end
      table.insert(rows[#rows], entry)
    end
  end
  return rows, grid
end

---Returns which leaf of the chapter is open, and how many it has.
---@return integer leaf
---@return integer count
function page.leaf()
  local rows, grid = rows_and_grid()
  local count = math.max(math.ceil(#rows / grid.rows), 1)
  return math.min(state.open_page.leaf or 1, count), count
end

local function add_tiles(buttons, leaf)
  local rows, grid = rows_and_grid()
  for line = 1, grid.rows do
    local row = rows[(leaf - 1) * grid.rows + line] or {}
    for column, entry in ipairs(row) do
      table.insert(buttons, {
        id = "entry " .. entry.name, entry = entry, group = row.group, column = column, line = line,
        x = grid.x + (column - 1) * grid.step_x, y = grid.y + (line - 1) * grid.step_y, w = grid.w, h = grid.h,
      })
    end
  end
end

---@return Button[]
function page.buttons()
  local tabs, buttons = {}, {}
  for i = 1, #almanac.chapters do
    tabs[i] = { id = "chapter " .. i, chapter = i }
  end
  menu.add_row(buttons, TABS, tabs)
  local leaf, count = page.leaf()
  add_tiles(buttons, leaf)
  if count > 1 then menu.add_row(buttons, ARROWS, { { id = "earlier", step = -1 }, { id = "later", step = 1 } }) end
  table.insert(buttons, { id = "back", x = 124, y = ARROWS.y, w = 200, h = ARROWS.h })
  return buttons
end

local function go_back()
  game.play("select")
  pages.open(state.open_page.back_to or "start")
end

---@param button Button
function page.press(button)
  local self = state.open_page --[[@as OpenPage]]
  if button.chapter then
    game.play("select")
    self.chapter, self.leaf, self.dealt_at = button.chapter, 1, self.age
  elseif button.step then
    local _, count = page.leaf()
    pages.turn_leaf(button.step, count)
  elseif button.id == "back" then
    go_back()
  end
end

page.second_press = go_back

return page
