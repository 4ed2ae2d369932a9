-- This file draws the market's buttons, and a purchase on its way. market_board.lua draws the rest.
local board = require "view.pages.market_board"
local card = require "view.pages.card"
local lists = require "lists"
local market = require "season.market"
local menu = require "menu"
local motion = require "view.pages.motion"
local palette = require "palette"
local parts = require "view.pages.parts"
local perks = require "perks"
local rent = require "season.rent"
local words = require "view.pages.words"

local colors = parts.colors

local view = { board = board.items }

local DEAL_GAP_SECONDS = 0.06
local FLIGHT = { seconds = 0.42, arc = 90, end_scale = 0.6, icon_y = -70 }

local function price_strip(offer, w)
  local refusal = market.refusal(offer)
  local style = { size = 22, width = refusal and 70 or 150, color = refusal and palette.muted or palette.gold }
  return {
    card.strip("", w),
    parts.money(market.price(offer), refusal and -54 or 0, 0, style),
    refusal and words.line(refusal, w / 2 - 18, 0, { size = 16, width = 96, align = "right", color = palette.red }),
  }
end

local function sold_out(button)
  local stamp = { parts.outline(0, 0, 130, 54, 4, palette.muted), { text = "Sold", size = 34, color = palette.muted } }
  return {
    parts.box(0, 0, button.w, button.h, colors.shadow),
    parts.outline(0, 0, button.w, button.h, 2, colors.edge),
    { shape = "group", angle = -0.2, opacity = 0.6, items = stamp },
  }
end

local function lock_tab(button)
  local y = -button.h / 2 - 4
  return {
    parts.outline(0, 0, button.w, button.h, 4, palette.ice),
    parts.box(0, y, 112, 26, palette.ice),
    parts.emblem("season_lock", -38, y - 2, 28),
    words.line("Locked", 12, y, { size = 17, color = palette.ink }),
  }
end

local function offer_face(button)
  local offer = button.offer
  local entry = market.entry_of(offer)
  if offer.is_sold or not entry then return sold_out(button) end

  local face
  if offer.what == "graft" then
    face = card.of_graft(entry --[[@as Graft]], offer.name)
    local owned = lists.count(state.season_mode.grafts, offer.name)
    face.note = owned > 0 and ("You have %d of %g"):format(owned, entry.most or 1) or "Takes no slot"
  else
    face = card.of_perk(entry --[[@as Perk]], offer.name)
    face.note = entry.family and card.set_note(entry.family)
  end
  face.foot = price_strip(offer, button.w)
  return { card.items(face, button.w, button.h), offer.is_locked and lock_tab(button) }
end

local function slot_face(button)
  local name = state.perks[button.slot]
  if not name then return {} end
  local perk = perks[name] or { icon = "season_unknown" }
  local family = perk.family and card.family(perk.family)
  local sign_style = { size = 18, color = family and family.color, outline_color = palette.ink }
  return {
    state.open_page.asking == button.id and parts.box(0, 0, button.w, button.h, colors.wine),
    parts.icon(card.icon_of(perk), 0, 0, button.w - 6),
    family and words.line(family.sign, button.w / 2 - 9, button.h / 2 - 9, sign_style),
  }
end

---@param button Button
---@return Snapshot
function view.face(button)
  if button.slot then return slot_face(button) end
  if button.id == "leave" then
    return parts.button(button, { text = ("On to wave %d  ►"):format(state.wave.number + 1), is_main = true })
  elseif button.id == "reroll" then
    local price = market.reroll_price()
    local is_off = price > rent.purse()
    local text = is_off and "New offers: too dear" or "New offers"
    return parts.button(button, { text = text, emblem = "season_reroll", price = price, is_off = is_off })
  elseif button.id == "life" then
    local refusal = market.refusal(market.LIFE)
    local text = refusal and "A life: " .. refusal:lower() or "A life"
    local price = market.price(market.LIFE)
    return parts.button(button, { text = text, emblem = "heart", price = price, is_off = refusal ~= nil })
  end
  return offer_face(button)
end

-- Returns the offer that the latest press has bought, if it has.
local function just_bought()
  local press = state.open_page.press
  if not press or press.is_second or press.is_refused then return nil end
  if press.id == "life" then return market.LIFE end
  return state.season_mode.market.offers[tonumber(press.id:match("^offer (%d+)"))]
end

---@param button Button
---@param index integer
---@return Movement? movement
---@return number? begins_at
function view.entrance(button, index)
  local self = state.open_page --[[@as OpenPage]]
  if button.slot then
    local bought = just_bought()
    local is_landing = bought and bought.what == "perk" and bought.name == state.perks[button.slot]
    if is_landing then return motion.POP, self.press.at + FLIGHT.seconds end
  elseif button.offer and button.offer ~= market.LIFE then
    -- A locked offer stays where it is through a reroll.
    return motion.DEAL, (button.offer.is_locked and 0 or self.dealt_at) + index * DEAL_GAP_SECONDS
  end
  return motion.POP, 0.1
end

local function flight(from, to)
  local function pose(share)
    local way = share * share
    local y = (to.y - from.y) * way - FLIGHT.arc * math.sin(math.pi * share)
    local scale = 1 + (FLIGHT.end_scale - 1) * way + 0.3 * math.sin(math.pi * share)
    return { x = (to.x - from.x) * way, y = y, scale = scale, angle = -0.4 * math.sin(math.pi * share) }
  end
  return { seconds = FLIGHT.seconds, pose = pose }
end

---Returns what was just bought, on its way to where it is kept.
---@param buttons Button[]
---@return Snapshot?
function view.over(buttons)
  local self = state.open_page --[[@as OpenPage]]
  local bought = self.press and self.age - self.press.at < FLIGHT.seconds and just_bought()
  local button = bought and menu.find(buttons, self.press.id)
  if not (bought and button) then return nil end

  local from, to, picture = { x = button.x, y = button.y }, board.LIVES, parts.emblem("heart", 0, 0, 56)
  if bought.what ~= "life" then
    from.y = from.y + FLIGHT.icon_y
    to = bought.what == "perk" and menu.find(buttons, "slot " .. #state.perks) or board.GRAFTS
    picture = parts.icon(card.icon_of(market.entry_of(bought) or {}), 0, 0, 92)
  end
  return motion.flourish(parts.at(from.x, from.y, { picture }), flight(from, to), self.age - self.press.at)
end

return view
