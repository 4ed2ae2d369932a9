-- This file shows how near a heap is to toppling. A fan behind it covers its swing, and a mark closes in on each side.
-- The heap topples when its top touches a mark. Places are measured from the centre of the basket's rim.
local maths = require "maths"
local palette = require "palette"
local tuning = require "tuning"

local tipping_marks = {}

local APPEAR = { from_danger = 0.2, over = 0.2 }
local ALARM_DANGER = 0.8
local TOP_HALF_WIDTH = 30 -- The top of the heap reaches this far from its own centre.
local CLOSING_DISTANCE = 46 -- A mark starts this far beyond the tipping point.
local MARK_ANGLE = 0.15
local LOOK_AHEAD_SECONDS = 0.15
local FAN = { half_width = 100, height = 200, above_top = 26 } -- The first two are the size of its sprite.

local function color_of(danger)
  if danger > ALARM_DANGER then return palette.alarm end
  return danger > tuning.heap.creak_lean and palette.gold or palette.cream
end

---Returns the items that go behind a heap, or false while it is steady.
---@param self Heap
---@param danger number
---@param top_y number The y of its top row.
---@param reach number How far sideways that row is at the tipping point.
---@return Snapshot|false
function tipping_marks.items(self, danger, top_y, reach)
  if danger < APPEAR.from_danger then return false end
  danger = math.min(danger, 1)
  local opacity = math.min((danger - APPEAR.from_danger) / APPEAR.over, 1)
  local color = color_of(danger)
  local x = reach + TOP_HALF_WIDTH + CLOSING_DISTANCE * (1 - danger)
  local fan_height = FAN.above_top - top_y

  -- The mark that the heap is heading for is the larger one.
  local side = self.lean + self.lean_speed * LOOK_AHEAD_SECONDS < 0 and -1 or 1
  local near_scale = maths.lerp(0.6, 1.35, danger)
  return {
    {
      sprite = "heap_fan", y = -fan_height / 2, color = color, opacity = opacity * (0.35 + 0.65 * danger),
      stretch_x = (reach * danger + TOP_HALF_WIDTH) / FAN.half_width, stretch_y = fan_height / FAN.height,
    },
    {
      sprite = "heap_mark", x = side * x, y = top_y, angle = side * MARK_ANGLE, stretch_x = side,
      scale = near_scale, color = color, opacity = opacity,
    },
    {
      sprite = "heap_mark", x = -side * x, y = top_y, angle = -side * MARK_ANGLE, stretch_x = -side,
      scale = 0.7, color = color, opacity = opacity,
    },
    danger > ALARM_DANGER and { sprite = "heap_alarm", x = side * (x + 14), y = top_y - 62 },
  }
end

return tipping_marks
