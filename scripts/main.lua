-- Windfall's rules start here: this file defines the functions that the engine calls.
-- Save any file in this folder, and the running game changes.
-- Keep everything that changes in `state`. A reload keeps `state`, and resets every other variable.
local basket = require "basket"
local boss_actor = require "boss_actor"
local bot = require "bot"
local counting = require "counting"
local draft = require "draft"
local effects = require "effects"
local events = require "events"
local hitbox_view = require "view.hitboxes"
local lessons = require "lessons"
local objects = require "objects"
local pages = require "pages"
local practice = require "practice"
local proofread = require "proofread"
local progress = require "progress"
local rehearsals = require "rehearsals"
local score = require "score"
local season = require "season"
local tumble = require "tumble"
local view = require "view"
local waves = require "waves"
require "feedback" -- This one only adds event listeners, so it needs no variable.

game.declare { music = "music", primary = "Bank", secondary = "Dash" }

---Starts a new run. `state` is empty when this is called.
function init()
  proofread.everything()
  practice.remind()
  practice.init()
  score.init()
  draft.init()
  basket.init()
  objects.init()
  tumble.init()
  effects.init()
  progress.init()
  lessons.init()
  season.init()
  -- Mods set up their own state now, because their listeners need it for the events that follow.
  events.emit("init")
  basket.measure()
  waves.init()
  season.begin()
end

local function start_afresh()
  for key in pairs(state) do
    state[key] = nil
  end
  init()
end

---Runs after the scripts have changed in the middle of a run.
function reloaded()
  if practice.has_changed() then start_afresh() end
  objects.forget_lost_kinds()
  events.emit("reloaded")
end

---Plays one step of the game.
---@param dt number The step's length in seconds.
function update(dt)
  events.emit("input", input)
  effects.update(dt)
  counting.update(dt)
  basket.update(dt)
  if state.draft then
    local is_done = draft.update(dt)
    if is_done then waves.next() end
  elseif state.open_page then
    local starts_next_wave = pages.update(dt)
    if starts_next_wave then waves.next() end
  else
    waves.update(dt)
  end
  boss_actor.update(dt)
  lessons.update(dt)
end

---Returns what to draw.
---@return Snapshot
function snapshot()
  return view.everything()
end

---Returns what to draw over the picture while the hitbox overlay is on.
---@return Snapshot
function hitboxes()
  return hitbox_view.items()
end

---Returns the numbers that `windfall compare` shows for a run. A race takes its lead from `score`.
---@return table<string, number>
function counters()
  local tally = state.tally
  return { spawns = tally.drop, catches = tally.catch, hits = tally.hit, score = state.score }
end

---Returns the runs that `windfall check` plays besides its own.
---@return CheckRun[]
function check_runs()
  return rehearsals.all()
end

---Returns the bot's input for the next step.
---@return BotInput
function autoplay()
  return bot.play()
end
