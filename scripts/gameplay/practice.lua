-- A practice run begins wherever `tuning.practice` says, with the perks that it lists. It unlocks nothing.
local build = require "build"
local modes = require "modes"
local perks = require "perks"
local tuning = require "tuning"

local practice = {}

---Only `wave` and `perks` count outside the season.
---@class Practice
---@field wave? integer
---@field perks? string[]
---@field grafts? string[]
---@field orders? string[] No others come in.
---@field boss? string It comes in the first wave that is played.
---@field phase? integer The first boss of the run begins in this phase.
---@field act? string
---@field basket? string
---@field year? integer
---@field points? integer What is in the purse.

---@class (partial) State
---@field practice_key string It sums up the settings that the run began with, and is empty in an ordinary run.

local FIELDS = { "wave", "perks", "grafts", "orders", "boss", "phase", "act", "basket", "year", "points" }

---Returns the settings that `windfall check` has handed this run as saved data, if any. See tools/rehearsals.lua.
---@return Practice?
function practice.rehearsal()
  local settings = game.saved.rehearsal
  return type(settings) == "table" and settings or nil
end

---Returns how a run is to begin. It reads the saved data, which is slow, so call it only as a run begins.
---@return Practice
function practice.settings()
  return practice.rehearsal() or tuning.practice or {}
end

local function key_of(settings)
  local parts = {}
  for _, field in ipairs(FIELDS) do
    local value = settings[field]
    if type(value) == "table" then value = table.concat(value, ",") end
    if value then table.insert(parts, field .. "=" .. tostring(value)) end
  end
  return table.concat(parts, " ")
end

---Notes whether the new run is practice.
function practice.init()
  state.practice_key = key_of(practice.settings())
end

---Has `windfall check` point out settings that were left in `tuning.practice`.
function practice.remind()
  for _, field in ipairs(FIELDS) do
    if tuning.practice and tuning.practice[field] then
      game.hint(("tuning.practice.%s is set, so every run is practice; remove it before you share this"):format(field))
      return
    end
  end
end

---Tells whether an edit has changed the settings since the run began.
---@return boolean
function practice.has_changed()
  return key_of(practice.settings()) ~= state.practice_key
end

---Returns the number of the run's first wave, which is never beyond the mode's last.
---@return integer number
function practice.first_wave()
  return math.min(practice.settings().wave or 1, math.max(modes.last_wave() or math.huge, 1))
end

---Gives the player the perks to practise with. A rehearsal leaves out those that nobody could have now.
function practice.give_perks()
  for _, name in ipairs(practice.settings().perks or {}) do
    if perks[name] and (build.can_offer(name) or not practice.rehearsal()) then build.add(name) end
  end
end

return practice
