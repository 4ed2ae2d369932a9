-- This file says what a run has unlocked, and what the player could unlock next.
local baskets = require "season.baskets"
local feats = require "feats"
local lists = require "lists"
local progress = require "progress"
local years = require "season.years"

local unlocks = {}

---@class Unlock
---@field title string
---@field text string What opens it.
---@field basket? string It is there if a basket is the prize.
---@field reached? number How far the player has got towards `goal`.
---@field goal? number

---Returns the names of the baskets, with those that need no feat first.
---@return string[] names
function unlocks.basket_names()
  return lists.sorted_by(lists.names(baskets), function(name)
    if name == "wicker" then return 1 end
    return baskets[name].feat and 3 or 2
  end)
end

local function basket_opened_by(feat_name)
  return lists.names(baskets, function(basket) return basket.feat == feat_name end)[1]
end

---Returns a feat's prize, and how near it is.
---@param name string
---@return Unlock
function unlocks.of_feat(name)
  local feat, basket = feats[name], basket_opened_by(name)
  return {
    title = basket and (baskets[basket].title or basket) or feat.title or name,
    text = feat.text or "",
    basket = basket,
    reached = math.min(progress.best_of(name), feat.goal),
    goal = feat.goal,
  }
end

---Returns what this run has unlocked.
---@return Unlock[]
function unlocks.new()
  local self, list = state.player_progress, {}
  if self.new_year and years[self.new_year] then
    table.insert(list, { title = "Year " .. self.new_year, text = years[self.new_year].text or "" })
  end
  for _, name in ipairs(self.new_feats) do
    if feats[name] then table.insert(list, unlocks.of_feat(name)) end
  end
  return list
end

---Returns the nearest locked basket, or else the nearest feat, or else the next year. It is nil once all is done.
---@return Unlock?
function unlocks.next()
  local name = progress.nearest_feat(function(_, name) return basket_opened_by(name) and not progress.is_open(name) end)
  name = name or progress.nearest_feat()
  if name then return unlocks.of_feat(name) end

  local year = progress.latest_year()
  if year >= #years then return nil end
  return { title = "Year " .. year + 1, text = "Win a season in year " .. year, reached = year, goal = year + 1 }
end

return unlocks
