-- A camera is a group that moves the opposite way to the point that it looks at.
local level = require "level"

local camera = {}

---@class Camera The top left corner of the view, in the map's pixels.
---@field x number
---@field y number
---@field prev_x number
---@field prev_y number

local ZOOM = 3
local LOOK_AHEAD = 30
local EAGERNESS = 5 -- The higher this is, the sooner the camera catches up.

local VIEW_WIDTH, VIEW_HEIGHT = game.width / ZOOM, game.height / ZOOM

---Returns the corner of the view that has the hero near its middle, and stays on the map.
local function goal(hero)
  local x = hero.x + hero.facing * LOOK_AHEAD - VIEW_WIDTH / 2
  local y = hero.y - VIEW_HEIGHT / 2
  return math.max(0, math.min(x, level.width - VIEW_WIDTH)),
    math.max(0, math.min(y, level.height - VIEW_HEIGHT))
end

---@param hero Hero
---@return Camera
function camera.new(hero)
  local x, y = goal(hero)
  return { x = x, y = y, prev_x = x, prev_y = y }
end

---@param self Camera
---@param hero Hero
---@param dt number
function camera.follow(self, hero, dt)
  local x, y = goal(hero)
  self.prev_x, self.prev_y = self.x, self.y
  self.x = self.x + (x - self.x) * EAGERNESS * dt
  self.y = self.y + (y - self.y) * EAGERNESS * dt
end

---Returns a group that shows items through the camera.
---@param self Camera
---@param items Snapshot
---@param nearness? number Below 1, the items slide past more slowly, and so look far away.
---@return Item
function camera.view(self, items, nearness)
  local factor = -ZOOM * (nearness or 1)
  return {
    shape = "group", items = items, scale = ZOOM,
    x = self.x * factor, y = self.y * factor, prev_x = self.prev_x * factor, prev_y = self.prev_y * factor,
  }
end

return camera
