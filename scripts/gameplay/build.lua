-- The build is the set of perks that the player owns. This file passes events on to them, and counts their families.
local events = require "events"
local lists = require "lists"
local perks = require "perks"
local tuning = require "tuning"

local build = {}

---@class (partial) State
---@field perks string[] The player's perks, in the order in which they were picked.
---@field perk_memory table<string, table> What each perk that has a `memory` has counted so far.
---@field sleeping_perks table<string, boolean> These hear no events for now.

-- A perk that changes one of these fields is seen to fire.
local WATCHED_FIELDS = {
  appraise = { "value", "times", "factor" },
  bank = { "points" },
  bonus = { "points" },
  catch = { "value" },
}

-- These events only ask a question, at any time and any number of times. So they must leave `state` as it is.
local IS_QUESTION = { draw = true, hitboxes = true, rent_set = true, market_price = true }

---Starts a run with no perks.
function build.init()
  state.perks = {}
  state.perk_memory = {}
  state.sleeping_perks = {}
end

local function suits_mode(perk)
  return state.season_mode ~= nil or not perk.season_only
end

---Tells whether a perk could be offered now.
---@param name string
---@return boolean
function build.can_offer(name)
  local perk = perks[name]
  if lists.count(state.perks, name) > 0 or not suits_mode(perk) then return false end
  return not perk.is_offered or perk.is_offered()
end

---Returns the sorted names of the perks that could be offered now.
---@return string[] names
function build.available()
  return lists.names(perks, function(_, name) return build.can_offer(name) end)
end

---Gives the player a perk.
---@param name string
function build.add(name)
  table.insert(state.perks, name)
  events.emit("pick", { perk = name })
end

---Takes a perk away. It forgets what it has counted.
---@param index integer Its place in `state.perks`.
function build.remove(index)
  local name = table.remove(state.perks, index)
  state.perk_memory[name] = nil
end

---Returns a copy of what a perk has counted so far, or nil if it has no memory.
---@param name string
---@return table? memory
function build.memory_of(name)
  local at_start = perks[name] and perks[name].memory
  if not at_start then return nil end
  local memory = {}
  for key, value in pairs(at_start) do
    memory[key] = value
  end
  for key, value in pairs(state.perk_memory[name] or {}) do
    memory[key] = value
  end
  return memory
end

---Returns how many of the player's perks belong to each family.
---@return table<string, integer>
function build.family_sizes()
  local sizes = {}
  for _, name in ipairs(state.perks) do
    local family = perks[name] and perks[name].family
    if family then sizes[family] = (sizes[family] or 0) + 1 end
  end
  return sizes
end

---Returns what that many perks of one family multiply each bank by.
---@param size integer
---@return number factor
function build.set_factor(size)
  local factor = 1
  for _, set in ipairs(tuning.perk_sets) do
    if size >= set.perks then factor = set.factor end
  end
  return factor
end

-- A perk's memory is copied into `state` when it is first needed. A field that an edit has added is copied too.
local function own_memory(name, perk)
  local memory = state.perk_memory[name] or {}
  for key, value in pairs(perk.memory) do
    if memory[key] == nil then memory[key] = value end
  end
  state.perk_memory[name] = memory
  return memory
end

local function call_and_watch(name, listener, event_name, event, memory)
  local fields = WATCHED_FIELDS[event_name]
  local before = {}
  for i, field in ipairs(fields) do
    before[i] = event[field]
  end
  local has_fired = listener(event, memory)
  for i, field in ipairs(fields) do
    if event[field] ~= before[i] then
      local fired = { perk = name, event = event_name, field = field, before = before[i], after = event[field] }
      events.emit("perk_fire", fired)
    end
  end
  return has_fired
end

local function tell(name, perk, listener, event_name, event)
  local is_question = IS_QUESTION[event_name] or (event_name == "appraise" and not event.is_final)
  if is_question then return listener(event, build.memory_of(name)) end

  local memory = perk.memory and own_memory(name, perk)
  local has_fired
  if WATCHED_FIELDS[event_name] then
    has_fired = call_and_watch(name, listener, event_name, event, memory)
  else
    has_fired = listener(event, memory)
  end
  if has_fired == true and event_name ~= "perk_fire" then
    events.emit("perk_fire", { perk = name, event = event_name })
  end
end

-- The player's perks hear an event in the order in which they were picked.
local function tell_perks(event_name, event)
  -- A mod may emit an event while it loads, before there is a `state.perks`.
  local owned = state.perks or {}
  for i = 1, #owned do
    -- A perk is missing if an edit removed it, or if its mod was switched off.
    local name = owned[i]
    local perk = perks[name]
    local listener = perk and perk.on and perk.on[event_name]
    if listener and not state.sleeping_perks[name] and suits_mode(perk) then
      tell(name, perk, listener, event_name, event)
    end
  end
end

events.on_all(tell_perks, function() return perks end)

events.on("appraise", function(appraisal)
  for family, size in pairs(build.family_sizes()) do
    local before = appraisal.factor
    appraisal.factor = before * build.set_factor(size)
    if appraisal.is_final and appraisal.factor ~= before then
      local fired = { family = family, event = "appraise", field = "factor", before = before, after = appraisal.factor }
      events.emit("perk_fire", fired)
    end
  end
end)

return build
