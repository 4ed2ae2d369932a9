-- The build is the set of perks that the player owns. This file passes events on to them, and counts their families.
local events = require "events"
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

---Starts a run with no perks, or with those of a practice run.
function build.init()
  state.perks = { unpack(tuning.practice.perks or {}) }
  state.perk_memory = {}
  state.sleeping_perks = {}
end

---Returns the sorted names of the perks that could be offered now.
---@return string[] names
function build.available()
  local is_owned = {}
  for _, name in ipairs(state.perks) do
    is_owned[name] = true
  end
  local names = {}
  for name, perk in pairs(perks) do
    if not is_owned[name] and (not perk.is_offered or perk.is_offered()) then table.insert(names, name) end
  end
  table.sort(names)
  return names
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

---Returns what a perk has counted so far. It must not be changed.
---@param name string
---@return table? memory
function build.memory_of(name)
  return state.perk_memory[name] or perks[name].memory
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
      events.emit("perk_fire", { perk = name, event = event_name, field = field, before = before[i], after = event[field] })
    end
  end
  return has_fired
end

local function tell(name, perk, listener, event_name, event)
  -- Pricing a load and drawing must leave `state` as it is.
  local is_passive = event_name == "draw" or event_name == "hitboxes" or (event_name == "appraise" and not event.is_final)
  if is_passive then return listener(event, build.memory_of(name)) end

  local memory = perk.memory and own_memory(name, perk)
  local has_fired
  if WATCHED_FIELDS[event_name] then
    has_fired = call_and_watch(name, listener, event_name, event, memory)
  else
    has_fired = listener(event, memory)
  end
  if has_fired == true and event_name ~= "perk_fire" then events.emit("perk_fire", { perk = name, event = event_name }) end
end

-- This passes every event on to the perks that the player has, in the order in which they were picked.
events.on_all(function(event_name, event)
  -- A mod may emit an event while it loads, before there is a `state.perks`.
  local owned = state.perks or {}
  for i = 1, #owned do
    -- A perk is missing if an edit removed it, or if its mod was switched off.
    local name = owned[i]
    local perk = perks[name]
    local listener = perk and perk.on and perk.on[event_name]
    if listener and not state.sleeping_perks[name] then tell(name, perk, listener, event_name, event) end
  end
end)

events.on("appraise", function(appraisal)
  for family, size in pairs(build.family_sizes()) do
    local before = appraisal.factor
    appraisal.factor = before * build.set_factor(size)
    if appraisal.is_final and appraisal.factor ~= before then
      events.emit("perk_fire", { family = family, event = "appraise", field = "factor", before = before, after = appraisal.factor })
    end
  end
end)

return build
