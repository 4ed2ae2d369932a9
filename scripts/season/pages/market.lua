-- These are the market's buttons: the offers, a row of services, and the player's own perks.
local market = require "season.market"
local menu = require "menu"
local pages = require "pages"

local page = { first = "offer 1", follows_wave = true }

local OFFERS = { x = 500, y = 280, room = 968, w = 226, h = 296, spacing = 242 }
local SERVICES = { x = 500, y = 470, room = 968, w = 468, h = 48, spacing = 484 }
local SLOTS = { x = 258, y = 574, room = 448, w = 64, h = 64, spacing = 74 }

---@return Button[]
function page.buttons()
  local offers, slots, buttons = {}, {}, {}
  for i, offer in ipairs(state.season_mode.market.offers) do
    offers[i] = { id = "offer " .. i, offer = offer }
  end
  for i = 1, math.max(state.season_mode.slots, #state.perks) do
    slots[i] = { id = "slot " .. i, slot = i }
  end
  menu.add_row(buttons, OFFERS, offers)
  menu.add_row(buttons, SERVICES, { { id = "reroll" }, { id = "life", offer = market.LIFE } })
  table.insert(buttons, { id = "leave", x = 1124, y = SERVICES.y, w = 264, h = SERVICES.h })
  menu.add_row(buttons, SLOTS, slots)
  return buttons
end

---@param button Button
---@return boolean? starts_next_wave
function page.press(button)
  local self = state.open_page --[[@as OpenPage]]
  self.asking = nil
  if button.id == "leave" then
    pages.close()
    return true
  elseif button.id == "reroll" and market.reroll() then
    game.play("select")
    self.dealt_at = self.age
  elseif button.offer and market.buy(button.offer) then
    game.play("perk")
  elseif not button.slot then
    pages.refuse()
  end
end

-- Selling cannot be undone, so it takes two presses.
local function sell(button)
  local self = state.open_page --[[@as OpenPage]]
  if self.asking == button.id then
    self.asking = nil
    game.play("coin")
    market.sell(button.slot)
  else
    self.asking = button.id
    game.play("tick")
  end
end

---The second button locks an offer, or sells a perk. So the button that buys can never sell by mistake.
---@param button Button
function page.second_press(button)
  if button.slot and state.perks[button.slot] then
    sell(button)
  elseif button.offer and button.offer ~= market.LIFE then
    game.play("tick")
    market.toggle_lock(button.offer)
  end
end

return page
