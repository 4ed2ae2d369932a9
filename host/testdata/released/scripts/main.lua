-- Windfall's rules. Save any file in this folder and the running game changes.
-- Keep all that changes in `state`: a reload carries it over, and starts the rest afresh.
local basket = require "basket"
local bot = require "bot"
local draft = require "draft"
local effects = require "effects"
local events = require "events"
local hitbox_view = require "view.hitboxes"
local lessons = require "lessons"
local objects = require "objects"
local proofread = require "proofread"
local score = require "score"
local view = require "view"
local waves = require "waves"
require "feedback"

game.declare { music = "music", primary = "Bank", secondary = "Dash" }

function init()
  proofread.everything()
  score.init()
  draft.init()
  basket.init()
  objects.init()
  effects.init()
  lessons.init()
  events.emit("init")
  basket.measure()
  waves.init()
end

function reloaded()
  objects.forget_lost_kinds()
  events.emit("reloaded")
end

---@param dt number
function update(dt)
  events.emit("input", input)
  effects.update(dt)
  basket.update(dt)
  if state.draft then
    if draft.update(dt) then waves.next() end
  else
    waves.update(dt)
    lessons.update(dt)
  end
end

---@return Snapshot
function snapshot()
  return view.everything()
end

---@return Snapshot
function hitboxes()
  return hitbox_view.items()
end

---@return table<string, number>
function counters()
  local tally = state.tally
  return { spawns = tally.drop, catches = tally.catch, hits = tally.hit, score = state.score }
end

---@return BotInput
function autoplay()
  return bot.play()
end
