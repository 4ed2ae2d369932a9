-- This module is a single function, which explains the market's marked button.
local build = require "build"
local card = require "view.pages.card"
local market = require "season.market"
local owned = require "view.pages.owned"
local palette = require "palette"
local perks = require "perks"
local words = require "view.pages.words"

---@class Explanation
---@field title string
---@field text string
---@field first? string What the primary button does.
---@field second? string What the secondary button does.
---@field aside? string It stands beside the title.
---@field status? string It stands under the text.
---@field color? Color That of the status.

local LONG_TEXT_BYTES = 90 -- A longer text may be cut short on its card, so it is repeated here.

local function about_sets(family)
  local size = (build.family_sizes()[family.name] or 0) + 1
  local set = card.set_from(size)
  if not set then return "" end
  return ("\nOwning %d %s perks makes every bank pay ×%g."):format(set.perks, family.title, set.factor)
end

local function about_offer(offer)
  local entry = market.entry_of(offer)
  if offer.is_sold or not entry then
    return { title = "Sold", text = "New offers would fill this place again." }
  end
  local about = { title = entry.title or offer.name, aside = offer.what == "graft" and "A graft" or "A perk" }
  if #tostring(entry.text) > LONG_TEXT_BYTES then
    about.text = entry.text
  elseif offer.what == "graft" then
    about.text = "It changes what the trees grow, for the rest of the season. It cannot be sold."
  else
    local sets = entry.family and about_sets(card.family(entry.family)) or ""
    about.text = "It takes a slot, and works all season." .. sets
  end
  if market.refusal(offer) == "No free slot" then
    about.status, about.color = "Sell one of your perks to make room", palette.red
  elseif offer.is_locked then
    about.status, about.color = "Locked: it stays for the next market", palette.ice
  elseif offer.what == "perk" and owned.status_of(offer.name) then
    about.status = "It begins at " .. owned.status_of(offer.name)
  end
  if not market.refusal(offer) then about.first = "buys it" end
  about.second = offer.is_locked and "unlocks it" or "locks it for later"
  return about
end

local function about_slot(button)
  local name = state.perks[button.slot]
  if not name then return { title = "A free slot", text = "The next perk that you buy goes here." } end

  local perk = perks[name] or { text = "Its mod is switched off, so it does nothing." }
  local price = words.number(market.sale_price(name))
  local about = { title = perk.title or name, text = perk.text or "", aside = "Sells for " .. price }
  if state.open_page.asking == button.id then
    about.status, about.color = "Sell it? Press again if you are sure", palette.red
    about.second = "again sells it for " .. price
  else
    about.status, about.second = owned.status_of(name), "twice sells it"
  end
  return about
end

---@param button Button
---@return Explanation
local function explain(button)
  if button.slot then return about_slot(button) end
  if button.id == "reroll" then
    local text = "Replaces the offers that are not locked. It costs more each time, until the next market."
    return { title = "New offers", text = text, first = "pays for new offers" }
  elseif button.id == "life" then
    local text = "Buys back a life that you have lost. A hit costs one, and so does falling short of the rent."
    return { title = "A life", text = text, first = not market.refusal(market.LIFE) and "buys it" or nil }
  elseif button.id == "leave" then
    local text = "What is left in your purse counts towards the next rent. Locked offers will wait for you."
    return { title = "Leave the market", text = text, first = "starts the wave" }
  end
  return about_offer(button.offer)
end

return explain
