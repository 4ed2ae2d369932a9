-- These are the market's buttons: the offers, a row of services, and the player's own perks.
local market = require "season.market"
local pages = require "pages"

local page = { first = "offer 1" }

local OFFERS = { y = 280, w = 260, h = 300, spacing = 280 }
local SERVICES = { y = 474, w = 260, h = 56, spacing = 280 }
local SLOTS = { y = 574, w = 84, h = 84, spacing = 96 }

-- Lays buttons out in a row that has room for `count`, in the middle of the field.
local function add_row(buttons, row, count, entries)
  local spacing = math.min(row.spacing, game.width / count)
  for i, button in ipairs(entries) do
    button.x = game.width / 2 + (i - (count + 1) / 2) * spacing
    button.y = row.y
    button.w = row.w * spacing / row.spacing
    button.h = row.h
    table.insert(buttons, button)
  end
end

---@return Button[]
function page.buttons()
  local offers, slots, buttons = {}, {}, {}
  for i, offer in ipairs(state.season_mode.market.offers) do
    offers[i] = { id = "offer " .. i, offer = offer }
  end
  for i = 1, math.max(state.season_mode.slots, #state.perks) do
    slots[i] = { id = "slot " .. i, slot = i }
  end
  add_row(buttons, OFFERS, #offers, offers)
  add_row(buttons, SERVICES, 3, { { id = "reroll" }, { id = "life", offer = market.LIFE }, { id = "leave" } })
  add_row(buttons, SLOTS, #slots, slots)
  return buttons
end

---@param button Button
---@return boolean? starts_next_wave
function page.press(button)
  if button.id == "leave" then
    pages.close()
    return true
  elseif button.id == "reroll" then
    game.play(market.reroll() and "select" or "miss")
  elseif button.offer then
    game.play(market.buy(button.offer) and "perk" or "miss")
  end
end

---The second button locks an offer, or sells a perk. So the button that buys can never sell by mistake.
---@param button Button
function page.second_press(button)
  if button.slot and state.perks[button.slot] then
    game.play("coin")
    market.sell(button.slot)
  elseif button.offer and button.offer ~= market.LIFE then
    game.play("tick")
    market.toggle_lock(button.offer)
  end
end

return page
