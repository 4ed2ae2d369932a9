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
local READ_SECONDS = 1 -- A lesson that is cut off sooner than this, and was not followed, comes again.

local PROMPTS_BY_NAME = {}
for _, prompt in ipairs(prompts) do
  PROMPTS_BY_NAME[prompt.name] = prompt
end

local function show(name, text)
  if progress.is_practice() then return end -- A lesson would cover what the modder has come to look at.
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
    local is_due = prompt.is_due and not progress.has_found("lessons", prompt.name) and prompt.is_due()
    if is_due then return show(prompt.name, prompt.text) end
  end
end

local function seconds_to_stay(lesson, prompt)
  if not lesson.followed then return tuning.lessons.max_seconds end
  -- A call to act is wrong as soon as its moment has passed.
  return prompt.event and 0 or tuning.lessons.min_seconds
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
  local prompt = PROMPTS_BY_NAME[lesson.name] or {} -- The lesson of a kind has no prompt.
  if prompt.is_followed and prompt.is_followed() then lesson.followed = true end
  if lesson.followed or lesson.shown > READ_SECONDS then progress.find("lessons", lesson.name) end
  if lesson.shown > seconds_to_stay(lesson, prompt) then state.shown_lesson = nil end
end

for _, prompt in ipairs(prompts) do
  if prompt.event then
    events.after(prompt.event, function()
      local is_shown = state.shown_lesson and state.shown_lesson.name == prompt.name
      if not (is_shown or progress.has_found("lessons", prompt.name)) then show(prompt.name, prompt.text) end
    end)
  end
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
