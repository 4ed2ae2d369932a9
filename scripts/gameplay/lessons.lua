-- A lesson is one line that explains a thing when it first matters. Each is shown once, and they come one at a time.
-- One stays until the player has done what it says, or until its time runs out.
local events = require "events"
local kinds = require "kinds"
local progress = require "progress"
local prompts = require "prompts"
local tuning = require "tuning"

local lessons = {}

---@class ShownLesson
---@field name string
---@field text string
---@field shown number Seconds for which it has been on screen.
---@field followed boolean Whether the player has done what it says.

---@class (partial) State
---@field shown_lesson? ShownLesson

local LOOK_EVERY_TICKS = 12 -- Looking for a lesson that is due is too slow to do in every step.

local function show(name, text)
  progress.find("lessons", name)
  state.shown_lesson = { name = name, text = text, shown = 0, followed = false }
end

---Starts a run with no lesson on screen.
function lessons.init()
  state.shown_lesson = nil
end

---Returns the text to show now, or nil.
---@return string? text
function lessons.prompt()
  return state.shown_lesson and state.shown_lesson.text
end

local function start_due_lesson()
  for _, prompt in ipairs(prompts) do
    if not progress.has_found("lessons", prompt.name) and prompt.is_due() then return show(prompt.name, prompt.text) end
  end
end

local function is_followed(name)
  for _, prompt in ipairs(prompts) do
    if prompt.name == name then return prompt.is_followed ~= nil and prompt.is_followed() end
  end
  return false
end

---Watches the player, and moves on to the next lesson when it is time.
---@param dt number
function lessons.update(dt)
  local lesson = state.shown_lesson
  if not lesson then
    if game.tick % LOOK_EVERY_TICKS == 1 then start_due_lesson() end
    return
  end
  lesson.shown = lesson.shown + dt
  lesson.followed = lesson.followed or is_followed(lesson.name)
  local seconds = lesson.followed and tuning.lessons.min_seconds or tuning.lessons.max_seconds
  if lesson.shown > seconds then state.shown_lesson = nil end
end

events.after("drop", function(object)
  local text = kinds[object.kind] and kinds[object.kind].lesson
  local is_due = type(text) == "string" and not state.shown_lesson and not progress.has_found("lessons", object.kind)
  if is_due then show(object.kind, text) end
end)

-- A lesson about the wave makes no sense over a page, nor the other way round.
events.after("wave", lessons.init)
events.after("wave_end", lessons.init)

return lessons
