-- Progress is what outlasts a run: feats, the years that were won, the almanac, and the lessons that were shown.
-- It is read from the saved data when a run begins, and saved again whenever it grows.
local events = require "events"
local feats = require "feats"
local lists = require "lists"

local progress = {}

---@class Progress
---@field feats table<string, number> The best that was reached of each feat.
---@field found table<string, table<string, boolean>> The names that were met, by chapter of the almanac.
---@field years_won integer The latest year that was won.
---@field new_feats string[] Those that were done in this run.
---@field new_finds table<string, integer> How many names were first met in this run, by chapter.
---@field new_year? integer The year that this run has opened.

---@class (partial) State
---@field player_progress Progress

game.declare {
  options = {
    { name = "open_all", title = "Open everything", about = "All baskets, years and the almanac", default = false },
  },
}

-- Saved data may have been edited by hand, so anything of the wrong type counts as missing.
local function saved_as(value, default)
  if type(value) == type(default) then return value end
  return default
end

local function saved_count(value)
  return math.max(saved_as(value, 0), 0)
end

local function saved_names(names)
  local kept = {}
  for name, is_found in pairs(saved_as(names, {})) do
    if is_found == true then kept[name] = true end
  end
  return kept
end

---Reads the progress of earlier runs.
function progress.init()
  local saved = game.saved
  local self = { feats = {}, found = {}, new_feats = {}, new_finds = {} }
  self.years_won = math.floor(saved_count(saved.years_won))
  for name, best in pairs(saved_as(saved.feats, {})) do
    self.feats[name] = saved_count(best)
  end
  for chapter, names in pairs(saved_as(saved.found, {})) do
    self.found[chapter] = saved_names(names)
  end
  state.player_progress = self
end

---Returns the basket and the year that the last season began with. They may be locked, or no longer exist.
---@return string basket
---@return integer year
function progress.last_choice()
  local choice = saved_as(game.saved.last_choice, {})
  return saved_as(choice.basket, ""), math.floor(saved_count(choice.year))
end

---Keeps the basket and the year for the next season.
---@param basket string
---@param year integer
function progress.remember_choice(basket, year)
  if not progress.is_practice() then game.save("last_choice", { basket = basket, year = year }) end
end

---Tells whether any earlier run has left something in the almanac.
---@return boolean
function progress.has_played()
  return next(saved_as(game.saved.found, {})) ~= nil
end

---Tells whether this run began somewhere else than a run does. Then it unlocks nothing.
---@return boolean
function progress.is_practice()
  return state.practice_key ~= ""
end

---Tells whether something has been met in this run or an earlier one.
---@param chapter string Such as "perks" or "bosses".
---@param name string
---@return boolean
function progress.has_found(chapter, name)
  local names = state.player_progress.found[chapter]
  return names ~= nil and names[name] == true
end

---Writes something into the almanac.
---@param chapter string
---@param name string
function progress.find(chapter, name)
  if progress.has_found(chapter, name) then return end
  local self = state.player_progress
  local found = self.found
  found[chapter] = found[chapter] or {}
  found[chapter][name] = true
  if progress.is_practice() then return end
  self.new_finds[chapter] = (self.new_finds[chapter] or 0) + 1
  game.save("found", found)
end

---Returns the best that was reached of a feat.
---@param name string
---@return number best
function progress.best_of(name)
  return state.player_progress.feats[name] or 0
end

---Tells whether what a feat unlocks is open. Without a feat, or with one that no longer exists, it is.
---@param name? string
---@return boolean
function progress.is_open(name)
  local feat = name and feats[name]
  if not (name and feat) or game.option("open_all") then return true end
  return progress.best_of(name) >= feat.goal
end

---Returns the latest year that may be played, if there are that many.
---@return number year
function progress.latest_year()
  if game.option("open_all") then return math.huge end
  return state.player_progress.years_won + 1
end

---Notes that a year was won, which opens the next.
---@param year integer
function progress.win_year(year)
  local self = state.player_progress
  if progress.is_practice() or year <= self.years_won then return end
  if year == progress.latest_year() then self.new_year = year + 1 end
  self.years_won = year
  game.save("years_won", year)
end

---Returns the name of the feat that is nearest to being done, or nil if all are.
---@param among? fun(feat: Feat, name: string): any Only feats that pass this test count.
---@return string? name
function progress.nearest_feat(among)
  local nearest, best_share = nil, -1
  for _, name in ipairs(lists.names(feats, among)) do
    local share = progress.best_of(name) / feats[name].goal
    if share < 1 and share > best_share then nearest, best_share = name, share end
  end
  return nearest
end

local function advance(name, feat, reached)
  local self = state.player_progress
  local best = progress.best_of(name)
  local is_further = reached > best and best < feat.goal
  if not is_further or progress.is_practice() then return end
  self.feats[name] = math.min(reached, feat.goal)
  game.save("feats", self.feats)
  if reached < feat.goal then return end
  table.insert(self.new_feats, name)
  events.emit("feat_done", { feat = name })
end

-- A feat is measured after the event that it names. These are the events that a feat may name.
progress.FEAT_EVENTS = {
  "bank", "catch", "deflect", "pass", "heap_rescue", "heap_topple", "pick", "wave_end",
  "order_fill", "rent_pay", "market_buy", "season_end",
}
for _, event_name in ipairs(progress.FEAT_EVENTS) do
  events.after(event_name, function(event)
    for name, feat in pairs(feats) do
      if feat.event == event_name then advance(name, feat, feat.measure(event, progress.best_of(name)) or 0) end
    end
  end)
end

events.after("pick", function(pick) progress.find("perks", pick.perk) end)
events.after("drop", function(object) progress.find("kinds", object.kind) end)

return progress
