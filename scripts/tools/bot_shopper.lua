-- This is the part of the bot that works the season's pages. It points at a button, and presses it.
-- In the market it collects one family of perks, and fills the other slots with what is dear, as that is usually good.
local build = require "build"
local market = require "season.market"
local pages = require "pages"
local perks = require "perks"
local rent = require "season.rent"
local tuning = require "tuning"

local shopper = {}

local TICKS_PER_PRESS = 40 -- It takes its time, so that a viewer can follow.
local FAMILY_WORTH = 10 -- A perk of its own family counts as this many coins dearer.
local MAX_REROLLS = 4

-- The bot's family is the one that it has most of. The earlier perk settles a tie.
local function own_family()
  local sizes = build.family_sizes()
  local best
  for _, name in ipairs(state.perks) do
    local family = perks[name] and perks[name].family
    if family and (not best or sizes[family] > sizes[best]) then best = family end
  end
  return best
end

local function worth_of(name, family)
  local perk = perks[name]
  if not perk then return 0 end
  local rarities = tuning.season_mode.market.rarities
  local coins = perk.price or (rarities[perk.rarity] or rarities.common).price
  -- A perk with no family is a mod's. The bot wants it too, so that `windfall check` tries it out.
  local fits = perk.family == family or not perk.family
  return coins + (fits and FAMILY_WORTH or 0)
end

-- Returns the slot whose perk the bot would miss least, and that perk's worth. A free slot is worth nothing.
local function weakest_slot(family)
  if #state.perks < state.season_mode.slots then return nil, 0 end
  local weakest, least = nil, math.huge
  for slot, name in ipairs(state.perks) do
    local worth = worth_of(name, family)
    if worth < least then weakest, least = slot, worth end
  end
  return weakest, least
end

local function best_offer(what, rate)
  local best, most = nil, 0
  for i, offer in ipairs(state.season_mode.market.offers) do
    local can_pay = offer.what == what and not offer.is_sold and market.price(offer) <= rent.purse()
    if can_pay and market.entry_of(offer) and rate(offer) > most then best, most = i, rate(offer) end
  end
  return best, most
end

---Returns the id of the market's button to press next, and whether to use the second button on it.
---@return string id
---@return boolean? is_second_press
function shopper.choose()
  local family = own_family()
  if state.lives == 1 and not market.refusal(market.LIFE) then return "life" end

  local slot, worth_to_beat = weakest_slot(family)
  local perk_index, worth = best_offer("perk", function(offer) return worth_of(offer.name, family) end)
  if perk_index and worth > worth_to_beat + (slot and 2 or 0) then
    if slot then return "slot " .. slot, true end
    return "offer " .. perk_index
  end

  -- The last market's money is better kept for the last rent.
  if state.wave.number + 1 >= #tuning.season_mode.waves then return "leave" end
  local can_spare = rent.purse() > market.reroll_price() + rent.price_of(6)
  local wants_more = worth_to_beat < FAMILY_WORTH and state.season_mode.market.rerolls < MAX_REROLLS
  if wants_more and can_spare then return "reroll" end
  if not market.refusal(market.LIFE) then return "life" end
  local graft_index = best_offer("graft", market.price)
  if graft_index and rent.purse() > rent.price_of(14) then return "offer " .. graft_index end
  return "leave"
end

---Returns the input that presses a button of the open page.
---@param id string
---@param is_second_press? boolean
---@return BotInput
function shopper.press(id, is_second_press)
  for _, button in ipairs(pages.current().buttons()) do
    if button.id == id then
      return {
        pointer = { x = button.x, y = button.y, active = true },
        pressed = { primary = not is_second_press, secondary = is_second_press == true },
      }
    end
  end
  return { pressed = {} }
end

---Returns the bot's input for the page that is open.
---@return BotInput
function shopper.play()
  if game.tick % TICKS_PER_PRESS ~= 0 then return { pressed = {} } end
  if state.open_page.name == "market" then return shopper.press(shopper.choose()) end
  return shopper.press(pages.current().first)
end

return shopper
