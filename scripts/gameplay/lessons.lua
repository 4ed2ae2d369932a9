-- Lessons are the prompts that teach the controls in the first wave. They are shown one at a time.
-- Each stays until the player has done what it says, or until its time runs out.
local modes = require "modes"
local tuning = require "tuning"

local lessons = {}

---@class LessonProgress
---@field number integer The current lesson.
---@field shown number Seconds for which it has been on screen.
---@field followed boolean Whether the player has done what it says.

---@class (partial) State
---@field lesson LessonProgress

-- A lesson that has `is_due` does not appear until that returns true.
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

local function start_lesson(number)
  state.lesson = { number = number, shown = 0, followed = false }
end

---Starts a run at the first lesson.
function lessons.init()
  start_lesson(1)
end

---Returns the text to show now, or nil.
---@return string? text
function lessons.prompt()
  if state.wave.number ~= 1 then return nil end
  local lesson = LESSONS[state.lesson.number]
  if lesson and state.lesson.shown > 0 then return lesson.text end
  return nil
end

---Watches the player, and moves on to the next lesson when it is time.
---@param dt number
function lessons.update(dt)
  local progress = state.lesson
  local lesson = LESSONS[progress.number]
  if not lesson or state.wave.number > 1 then return end
  if not modes.current().lessons then return end

  local has_appeared = progress.shown > 0
  if not has_appeared and lesson.is_due and not lesson.is_due() then return end

  progress.shown = progress.shown + dt
  progress.followed = progress.followed or lesson.is_followed()
  local seconds = progress.followed and tuning.lessons.min_seconds or tuning.lessons.max_seconds
  if progress.shown > seconds then start_lesson(progress.number + 1) end
end

return lessons
