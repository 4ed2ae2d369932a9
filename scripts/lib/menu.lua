-- A menu is a set of buttons that can be marked with the directions or the pointer. It draws nothing.
local menu = {}

---A button is a rectangle around `x` and `y`. Give it any further fields that you need.
---@class Button
---@field id string
---@field x number
---@field y number
---@field w number
---@field h number
---@field [string] any

---This is the part of a menu that belongs in `state`.
---@class Menu
---@field marked string The id of the marked button.
---@field pushed_x integer The direction that was held in the last step: -1, 0 or 1.
---@field pushed_y integer

local STICK_THRESHOLD = 0.5 -- A stick must be pushed this far to count as a direction.

---@param marked string The id of the button to begin on.
---@return Menu
function menu.new(marked)
  return { marked = marked, pushed_x = 0, pushed_y = 0 }
end

---Returns the marked button. If that is gone, it returns the first.
---@param self Menu
---@param buttons Button[]
---@return Button
function menu.marked(self, buttons)
  for _, button in ipairs(buttons) do
    if button.id == self.marked then return button end
  end
  return buttons[1]
end

local function direction(axis)
  if math.abs(axis) < STICK_THRESHOLD then return 0 end
  return axis < 0 and -1 or 1
end

-- Returns the nearest button in a direction. Going up or down, the nearest row wins over a button that is more in line.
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

local function under(pointer, buttons)
  for _, button in ipairs(buttons) do
    local is_over = math.abs(pointer.x - button.x) <= button.w / 2 and math.abs(pointer.y - button.y) <= button.h / 2
    if is_over then return button end
  end
end

---Moves the mark by the players' input. A held direction moves it only once.
---@param self Menu
---@param buttons Button[]
---@param x number From -1 to 1.
---@param y number From -1 to 1.
---@param pointer { x: number, y: number, active: boolean }
---@return Button? button What a press would be meant for. It is nil if the pointer is in use, and over no button.
function menu.update(self, buttons, x, y, pointer)
  local marked = menu.marked(self, buttons)
  local dx, dy = direction(x), direction(y)
  if dy ~= 0 and dy ~= self.pushed_y then marked = neighbour(marked, buttons, 0, dy) end
  if dx ~= 0 and dx ~= self.pushed_x then marked = neighbour(marked, buttons, dx, 0) end
  self.pushed_x, self.pushed_y = dx, dy

  local target = marked ---@type Button?
  if pointer.active then target = under(pointer, buttons) end
  self.marked = (target or marked).id
  return target
end

return menu
