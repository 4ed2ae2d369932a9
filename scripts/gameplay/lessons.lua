-- The first wave's prompts. Each waits for its moment, and stays until it is followed or grows old.
local modes = require "modes"
local tuning = require "tuning"

local lessons = {}

---@class (partial) State
---@field lesson { number: integer, shown: number, followed: boolean } `shown` is in seconds

local LESSONS = {
  {
    text = "Move with " .. game.binding("x") .. " and catch the fruit",
    is_followed = function() return state.tally.catch > 0 end,
  },
  {
    text = "Hold " .. game.binding("secondary") .. " to dash",
    is_followed = function() return input.held.secondary end,
  },
  {
    text = game.binding("primary") .. " banks your load. The fuller, the more it pays",
    is_due = function() return #state.basket.load > 0 end,
    is_followed = function() return state.basket.shut > 0 end,
  },
  {
    text = "Burrs hurt! Dodge them, or bank to shut the lid",
    is_due = function() return state.ripe[1] and state.ripe[1].kind == "burr" end,
    is_followed = function() return false end,
  },
}

function lessons.init()
  state.lesson = { number = 1, shown = 0, followed = false }
end

---@return string? text
function lessons.prompt()
  local lesson = LESSONS[state.lesson.number]
  return state.wave.number == 1 and state.lesson.shown > 0 and lesson and lesson.text or nil
end

---@param dt number
function lessons.update(dt)
  local self = state.lesson
  local lesson = LESSONS[self.number]
  if not lesson or state.wave.number > 1 or not modes.current().lessons then return end
  if self.shown == 0 and lesson.is_due and not lesson.is_due() then return end

  self.shown = self.shown + dt
  self.followed = self.followed or lesson.is_followed()
  if self.shown > (self.followed and tuning.lessons.min_seconds or tuning.lessons.max_seconds) then
    state.lesson = { number = self.number + 1, shown = 0, followed = false }
  end
end

return lessons
