-- A menu is a set of buttons that can be marked with the directions or the pointer. It draws nothing.
local menu = {}

---A button is a rectangle around `x` and `y`. Give it any further fields that you need.
---@class Button
---@field id string
---@field x number
---@field y number
---@field w number
---@field h number
---@field scale? number It multiplies `w` and `h`, in a row that is too crowded for them.
---@field [string] any

---This is the part of a menu that belongs in `state`.
---@class Menu
---@field marked string The id of the marked button.
---@field pushed_x integer The direction that was held in the last step: -1, 0 or 1.
---@field pushed_y integer
---@field repeat_wait? number Seconds until the held direction moves the mark again.
---@field pointer_x? number Where the pointer was last seen.
---@field pointer_y? number

---A row is centred on `x` and `y`, and takes at most `room` across. The other fields are those of each button.
---@alias Row { x: number, y: number, room: number, w: number, h: number, spacing: number }

local STICK_THRESHOLD = 0.5 -- A stick must be pushed this far to count as a direction.
local REPEAT = { first_seconds = 0.4, seconds = 0.12 }

---@param marked string The id of the button to begin on.
---@return Menu
function menu.new(marked)
  return { marked = marked, pushed_x = 0, pushed_y = 0 }
end

---Places some buttons side by side, and adds them to a list. They shrink if they do not fit.
---@param buttons Button[]
---@param row Row
---@param entries table[] Each needs only its `id`.
function menu.add_row(buttons, row, entries)
  local scale = math.min(row.room / (row.spacing * #entries), 1)
  for i, button in ipairs(entries) do
    button.x = row.x + (i - (#entries + 1) / 2) * row.spacing * scale
    button.y, button.w, button.h, button.scale = row.y, row.w, row.h, scale
    table.insert(buttons, button)
  end
end

---Returns the button with an id, or nil.
---@param buttons Button[]
---@param id string
---@return Button?
function menu.find(buttons, id)
  for _, button in ipairs(buttons) do
    if button.id == id then return button end
  end
end

---Returns the marked button. If that is gone, it returns the first.
---@param self Menu
---@param buttons Button[]
---@return Button
function menu.marked(self, buttons)
  return menu.find(buttons, self.marked) or buttons[1]
end

---Returns the button that a pointer is over, or nil.
---@param buttons Button[]
---@param pointer { x: number, y: number }
---@return Button?
function menu.under(buttons, pointer)
  for _, button in ipairs(buttons) do
    local half = (button.scale or 1) / 2
    local is_within_width = math.abs(pointer.x - button.x) <= button.w * half
    if is_within_width and math.abs(pointer.y - button.y) <= button.h * half then return button end
  end
end

local function direction(axis)
  if math.abs(axis) < STICK_THRESHOLD then return 0 end
  return axis < 0 and -1 or 1
end

-- Returns the nearest button in a direction. Up or down, the nearest row wins over a button that is more in line.
local function neighbour(from, buttons, dx, dy)
  local best, least = from, math.huge
  for _, button in ipairs(buttons) do
    local ahead = (button.x - from.x) * dx + (button.y - from.y) * dy
    local across = math.abs(button.x - from.x)
    local down = math.abs(button.y - from.y)
    local cost = down * game.width + across
    if ahead > 0 and (dy ~= 0 or down == 0) and cost < least then best, least = button, cost end
  end
  return best
end

---Notes which directions are held, so that they move nothing until they are pushed afresh.
---@param self Menu
---@param x number From -1 to 1.
---@param y number From -1 to 1.
function menu.ignore(self, x, y)
  self.pushed_x, self.pushed_y = direction(x), direction(y)
  self.repeat_wait = nil
end

---Moves the mark by the directions. One that is held moves it again and again, after a pause.
---@param self Menu
---@param get_buttons fun(): Button[] It is called only if the mark moves.
---@param x number From -1 to 1.
---@param y number From -1 to 1.
---@param dt number
function menu.steer(self, get_buttons, x, y, dt)
  local held_x, held_y = direction(x), direction(y)
  local dx = held_x ~= self.pushed_x and held_x or 0
  local dy = held_y ~= self.pushed_y and held_y or 0
  self.pushed_x, self.pushed_y = held_x, held_y
  if dx ~= 0 or dy ~= 0 then
    self.repeat_wait = REPEAT.first_seconds
  elseif held_x == 0 and held_y == 0 then
    self.repeat_wait = nil
  elseif self.repeat_wait and self.repeat_wait > dt then
    self.repeat_wait = self.repeat_wait - dt
  elseif self.repeat_wait then
    dx, dy, self.repeat_wait = held_x, held_y, REPEAT.seconds
  end
  if dx == 0 and dy == 0 then return end

  local buttons = get_buttons()
  local marked = menu.marked(self, buttons)
  if dy ~= 0 then marked = neighbour(marked, buttons, 0, dy) end
  if dx ~= 0 then marked = neighbour(marked, buttons, dx, 0) end
  self.marked = marked.id
end

---Marks what the pointer has moved onto. A pointer that lies still leaves the mark to the other player's keys.
---@param self Menu
---@param get_buttons fun(): Button[] It is called only if the pointer has moved.
---@param pointer { x: number, y: number, active: boolean }
function menu.point(self, get_buttons, pointer)
  if not pointer.active or (pointer.x == self.pointer_x and pointer.y == self.pointer_y) then return end
  self.pointer_x, self.pointer_y = pointer.x, pointer.y
  local button = menu.under(get_buttons(), pointer)
  if button then self.marked = button.id end
end

return menu
