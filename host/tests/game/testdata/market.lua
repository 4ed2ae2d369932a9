local build = require "build"
local grafts = require "season.grafts"
local lists = require "lists"
local market = require "season.market"
local perks = require "perks"
local rent = require "season.rent"
local stage = require "stage"
local tuning = require "tuning"

local equal, more = stage.equal, stage.more
local MARKET = tuning.season_mode.market

local function offers() return state.season_mode.market.offers end

local function offer_perk(name, entry)
  perks[name] = entry
  return { what = "perk", name = name }
end

local function in_market(name, test)
  stage.case { name, practice = { points = 1e12 }, stage.run_out_the_clock, 1, test }
end

-- Returns how often each name is offered in many markets.
local function count_offers()
  local counts = setmetatable({}, { __index = function() return 0 end })
  for seed = 1, 40 do
    market.stock(seed)
    for _, offer in ipairs(offers()) do
      if offer.name then counts[offer.name] = counts[offer.name] + 1 end
    end
  end
  return counts
end

local function remove_all(entries)
  for name in pairs(entries) do
    entries[name] = nil
  end
end

in_market("the offers all differ", function()
  local is_offered = {}
  for _, offer in ipairs(offers()) do
    is_offered[offer.what .. offer.name] = true
  end
  equal(#lists.names(is_offered), MARKET.offers)
end)

in_market("buying costs the price, once", function()
  local offer, purse = offer_perk("mine", { price = 7 }), rent.purse()
  equal(market.buy(offer), true)
  equal(market.buy(offer), false)
  equal(purse - rent.purse(), rent.price_of(7))
  equal(table.concat(state.perks), "mine")
end)

in_market("a rarity has a price", function()
  equal(market.price(offer_perk("mine", { rarity = "rare" })), rent.price_of(MARKET.rarities.rare.price))
  equal(market.price(offer_perk("mine", {})), rent.price_of(MARKET.rarities.common.price))
end)

in_market("nothing is sold on credit", function()
  rent.spend(rent.purse())
  equal(market.buy(offer_perk("mine", {})), false)
  equal(market.reroll(), false)
  equal(rent.purse(), 0)
end)

in_market("a perk needs a slot, and a graft does not", function()
  for i = 1, MARKET.slots + 1 do
    equal(market.buy(offer_perk("mine" .. i, {})), i <= MARKET.slots)
  end
  equal(market.buy { what = "graft", name = next(grafts) }, true)
  equal(#state.season_mode.grafts, 1)
end)

in_market("selling gives part of the price back, and the perk forgets", function()
  local offer = offer_perk("mine", { memory = { count = 0 } })
  market.buy(offer)
  state.perk_memory.mine = { count = 5 }
  local purse = rent.purse()
  market.sell(1)
  equal(rent.purse() - purse, rent.round(market.price(offer) * MARKET.sale))
  equal(#state.perks, 0)
  equal(build.memory_of("mine").count, 0)
end)

in_market("a reroll gets dearer, until the next market", function()
  local first_price, purse, first_offer = market.reroll_price(), rent.purse(), offers()[1]
  market.reroll()
  equal(purse - rent.purse(), first_price)
  assert(offers()[1] ~= first_offer)
  more(market.reroll_price(), first_price)
  market.stock(1)
  equal(market.reroll_price(), first_price)
end)

in_market("a locked offer stays, unless it no longer exists", function()
  local offer = offer_perk("mine", {})
  offers()[2] = offer
  market.toggle_lock(offer)
  market.reroll()
  market.stock(1)
  equal(offers()[2], offer)
  perks.mine = nil
  market.reroll()
  assert(offers()[2] ~= offer)
end)

in_market("a life is sold only if one is missing", function()
  equal(market.buy(market.LIFE), false)
  state.lives = 1
  equal(market.buy(market.LIFE), true)
  equal(state.lives, 2)
end)

in_market("rarity, conditions and what is owned decide the offers", function()
  remove_all(perks)
  for i = 1, 20 do
    perks["filler" .. i] = { rarity = "rare" }
  end
  perks.common, perks.owned, perks.barred = {}, {}, { is_offered = function() return false end }
  build.add("owned")
  state.season_mode.grafts = { "mine" }
  grafts.mine = {}
  local counts = count_offers()
  more(counts.common, counts.filler1)
  equal(counts.owned + counts.barred + counts.mine, 0)
end)

in_market("a market with nothing left sells nothing", function()
  remove_all(perks)
  remove_all(grafts)
  market.reroll()
  equal(market.buy(offers()[1]), false)
end)
