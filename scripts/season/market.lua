-- The market comes between the waves of a season. This file has its rules, and pages/market.lua its buttons.
local build = require "build"
local events = require "events"
local grafts = require "season.grafts"
local lists = require "lists"
local maths = require "maths"
local perks = require "perks"
local progress = require "progress"
local rent = require "season.rent"
local tuning = require "tuning"

local market = {}

---@class Offer
---@field what "perk"|"graft"|"life"
---@field name? string
---@field is_locked? boolean A locked offer stays through rerolls, and into the next market.
---@field is_sold? boolean

---@class Market
---@field offers Offer[]
---@field rerolls integer How many were bought in this market.

---This is on sale in every market.
---@type Offer
market.LIFE = { what = "life" }

local function rarity_of(entry)
  local rarities = tuning.season_mode.market.rarities
  return rarities[entry.rarity] or rarities.common
end

---Returns the perk or the graft that is on offer, or nil if it no longer exists.
---@param offer Offer
---@return Perk|Graft|nil
function market.entry_of(offer)
  if offer.what == "graft" then return grafts[offer.name] end
  return perks[offer.name]
end

local function without_offered(names, what, offers)
  local left = {}
  for _, name in ipairs(names) do
    local is_offered = false
    for _, offer in pairs(offers) do
      is_offered = is_offered or (offer.what == what and offer.name == name)
    end
    if not is_offered then table.insert(left, name) end
  end
  return left
end

local function can_graft(graft, name)
  if lists.count(state.season_mode.grafts, name) >= (graft.most or 1) then return false end
  return not graft.is_offered or graft.is_offered()
end

local function draw_offer(offers)
  local perk_names = without_offered(build.available(), "perk", offers)
  local graft_names = without_offered(lists.names(grafts, can_graft), "graft", offers)
  local wants_graft = maths.chance(tuning.season_mode.market.graft_chance) or #perk_names == 0
  if wants_graft and #graft_names > 0 then return { what = "graft", name = lists.random(graft_names) } end
  local name = maths.weighted_choice(perk_names, function(name) return rarity_of(perks[name]).weight end)
  return { what = "perk", name = name, is_sold = name == nil }
end

local function deal()
  local self = state.season_mode.market
  local offers = {}
  for i, offer in ipairs(self.offers) do
    if offer.is_locked and market.entry_of(offer) and i <= tuning.season_mode.market.offers then offers[i] = offer end
  end
  for i = 1, tuning.season_mode.market.offers do
    offers[i] = offers[i] or draw_offer(offers)
  end
  self.offers = offers
end

---Lays out the offers of a new market.
---@param seed integer
function market.stock(seed)
  math.randomseed(seed)
  state.season_mode.market.rerolls = 0
  deal()
end

---@param offer Offer
---@return integer points
function market.price(offer)
  if offer.what == "life" then return rent.price_of(tuning.season_mode.market.life_price) end
  local entry = market.entry_of(offer) or {}
  return rent.price_of(entry.price or rarity_of(entry).price)
end

---Returns why an offer cannot be bought, or nil if it can.
---@param offer Offer
---@return string? reason
function market.refusal(offer)
  if offer.what == "life" then
    if state.lives >= tuning.lives then return "No life is missing" end
  elseif offer.is_sold or not market.entry_of(offer) then
    return "Sold"
  end
  if offer.what == "perk" and #state.perks >= state.season_mode.slots then return "No free slot" end
  if market.price(offer) > rent.purse() then return "Too dear" end
  return nil
end

---Buys an offer, if it can be bought.
---@param offer Offer
---@return boolean is_bought
function market.buy(offer)
  if market.refusal(offer) then return false end
  local price = market.price(offer)
  rent.spend(price)
  if offer.what == "life" then
    state.lives = state.lives + 1
  else
    offer.is_sold = true
    offer.is_locked = nil
  end
  if offer.what == "perk" then
    state.season_mode.paid_for[offer.name] = price
    build.add(offer.name)
  elseif offer.what == "graft" then
    table.insert(state.season_mode.grafts, offer.name)
    progress.find("grafts", offer.name)
  end
  events.emit("market_buy", offer)
  return true
end

---Locks an offer, or unlocks it.
---@param offer Offer
function market.toggle_lock(offer)
  if not offer.is_sold then offer.is_locked = not offer.is_locked or nil end
end

---@return integer points
function market.reroll_price()
  local settings = tuning.season_mode.market
  return rent.price_of(settings.reroll_price + settings.reroll_rise * state.season_mode.market.rerolls)
end

---Replaces the offers that are not locked, if the player can pay for that.
---@return boolean is_done
function market.reroll()
  if market.reroll_price() > rent.purse() then return false end
  rent.spend(market.reroll_price())
  state.season_mode.market.rerolls = state.season_mode.market.rerolls + 1
  deal()
  return true
end

---Returns what selling a perk would bring. That goes by what was paid, so rising prices make no profit.
---@param name string
---@return integer points
function market.sale_price(name)
  return rent.round((state.season_mode.paid_for[name] or 0) * tuning.season_mode.market.sale)
end

---Sells a perk.
---@param index integer Its place in `state.perks`.
function market.sell(index)
  local name = state.perks[index]
  rent.spend(-market.sale_price(name))
  state.season_mode.paid_for[name] = nil
  build.remove(index)
  events.emit("market_sell", { perk = name })
end

return market
