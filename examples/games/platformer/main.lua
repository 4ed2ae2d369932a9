-- Acorn Hop is a pixel-art platformer: run home, and gather acorns on the way.
-- Play it with: windfall --start --scripts examples/games/platformer
-- While you play, open level.json in Tiled and save it, or change a number in hero.lua.
local bot = require "bot"
local camera = require "camera"
local hero = require "hero"
local picture = require "picture"
local things = require "things"

---@class (partial) State
---@field hero Hero
---@field camera Camera
---@field things Thing[]
---@field acorns integer
---@field seconds number
---@field is_home boolean

local POINTS_PER_ACORN = 100
local PAR_SECONDS = 90 -- Each second under this is worth ten points.

game.declare {
  modes = { { name = "hop", title = "Play", about = "Run home, and gather acorns on the way" } },
  music = "stroll",
  primary = false,
  secondary = false,
  buttons = { { name = "jump", title = "Jump", keys = { "Space", "Z" }, pad = { "A" } } },
  options = { { name = "double_jump", title = "Double jump", default = false } },
}

function init()
  state.hero = hero.new()
  state.camera = camera.new(state.hero)
  state.things = things.from_level({})
  state.acorns = 0
  state.seconds = 0
  state.is_home = false
end

-- Saving the map reloads the scripts. The tiles follow by themselves, but the things are in `state`.
function reloaded()
  state.things = things.from_level(state.things)
end

local function score()
  return state.acorns * POINTS_PER_ACORN + math.max(0, math.floor((PAR_SECONDS - state.seconds) * 10))
end

local function finish()
  -- `game.saved` stays as it was when this run began, so the record to beat cannot change under us.
  local is_record = state.seconds < (game.saved.best_seconds or math.huge)
  if is_record then game.save("best_seconds", state.seconds) end
  game.finish {
    score = score(),
    title = is_record and "Home in record time!" or "Home!",
    summary = ("%d acorns in %.1f seconds"):format(state.acorns, state.seconds),
  }
end

---@param dt number
function update(dt)
  state.seconds = state.seconds + dt
  hero.update(state.hero, dt)
  things.update(dt)
  camera.follow(state.camera, state.hero, dt)
  if state.is_home then finish() end
end

---A race takes its lead from `score`.
---@return table<string, number>
function counters()
  return { score = score() }
end

snapshot = picture.everything
hitboxes = picture.hitboxes
autoplay = bot.next_input
