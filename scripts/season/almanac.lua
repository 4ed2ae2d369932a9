-- The almanac lists all that the game and its mods hold, in chapters, and says what the player has found.
local acts = require "season.acts"
local baskets = require "season.baskets"
local bosses = require "season.bosses"
local families = require "families"
local feats = require "feats"
local grafts = require "season.grafts"
local kinds = require "kinds"
local lists = require "lists"
local orders = require "season.orders"
local perks = require "perks"
local progress = require "progress"
local unlocks = require "season.unlocks"

local almanac = {}

---@class AlmanacEntry
---@field name string
---@field thing table The perk, the boss or whatever else it is about.
---@field is_found boolean

---@class AlmanacGroup
---@field title? string
---@field family? Family
---@field entries AlmanacEntry[]

---@class Chapter
---@field name string What `progress.find` calls it.
---@field title string
---@field hint string How to find what is missing.
---@field tiles? "small"|"medium"|"large" The default is "large".
---@field groups fun(): AlmanacGroup[]

local ROLES = { { "fruit", "Fruit" }, { "hazard", "Hazards" }, { "gift", "Gifts" } }

local function entries_of(things, names, is_found)
  local entries = {}
  for i, name in ipairs(names) do
    entries[i] = { name = name, thing = things[name], is_found = game.option("open_all") or is_found(name) }
  end
  return entries
end

local function met_in(chapter)
  return function(name) return progress.has_found(chapter, name) end
end

local function perk_groups()
  local groups, is_listed = {}, {}
  for i, family in ipairs(families) do
    local names = lists.names(perks, function(perk) return perk.family == family.name end)
    groups[i] = { title = family.title or family.name, family = family }
    groups[i].entries = entries_of(perks, names, met_in("perks"))
    is_listed[family.name] = true
  end
  local others = lists.names(perks, function(perk) return not is_listed[perk.family] end)
  table.insert(groups, { title = "Others", entries = entries_of(perks, others, met_in("perks")) })
  return groups
end

local function kind_groups()
  local groups = {}
  for i, role in ipairs(ROLES) do
    local names = lists.names(kinds, function(kind) return kind.role == role[1] end)
    groups[i] = { title = role[2], entries = entries_of(kinds, names, met_in("kinds")) }
  end
  return groups
end

-- Returns `groups` for a chapter that is one list. What belongs to an act comes in the order of the acts.
local function one_list(things, is_found)
  return function()
    local function act_of(name) return tonumber(things[name].act) or math.huge end
    local names = lists.sorted_by(lists.names(things), act_of)
    return { { entries = entries_of(things, names, is_found) } }
  end
end

local function basket_groups()
  local function is_open(name) return progress.is_open(baskets[name].feat) end
  return { { entries = entries_of(baskets, unlocks.basket_names(), is_open) } }
end

-- A feat has to be done, even when everything is open.
local function feat_groups()
  local entries = {}
  for i, name in ipairs(lists.names(feats)) do
    entries[i] = { name = name, thing = feats[name], is_found = progress.best_of(name) >= feats[name].goal }
  end
  return { { entries = entries } }
end

---@type Chapter[]
almanac.chapters = {
  { name = "perks", title = "Perks", hint = "Pick it, or buy it in the market", tiles = "small", groups = perk_groups },
  { name = "grafts", title = "Grafts", hint = "Buy it in the market", groups = one_list(grafts, met_in("grafts")) },
  { name = "kinds", title = "What falls", hint = "It has yet to fall", tiles = "medium", groups = kind_groups },
  { name = "orders", title = "Orders", hint = "Fill it in a season", groups = one_list(orders, met_in("orders")) },
  { name = "bosses", title = "Bosses", hint = "Meet it at an act's end", groups = one_list(bosses, met_in("bosses")) },
  { name = "acts", title = "Places", hint = "Get further in a season", groups = one_list(acts, met_in("acts")) },
  { name = "baskets", title = "Baskets", hint = "A feat unlocks it", groups = basket_groups },
  { name = "feats", title = "Feats", hint = "", groups = feat_groups },
}

---Returns how much has been found of one chapter, or of them all.
---@param chapter? Chapter
---@return integer found
---@return integer total
function almanac.count(chapter)
  local found, total = 0, 0
  for _, counted in ipairs(chapter and { chapter } or almanac.chapters) do
    for _, group in ipairs(counted.groups()) do
      for _, entry in ipairs(group.entries) do
        found, total = found + (entry.is_found and 1 or 0), total + 1
      end
    end
  end
  return found, total
end

---Returns how many things were met for the first time in this run.
---@return integer count
function almanac.count_new()
  local count = 0
  for _, chapter in ipairs(almanac.chapters) do
    count = count + (state.player_progress.new_finds[chapter.name] or 0)
  end
  return count
end

return almanac
