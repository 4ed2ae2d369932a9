-- The draft comes between waves. It offers a few perks on cards, and the player picks one.
local build = require "build"
local maths = require "maths"
local perks = require "perks"
local timer = require "timer"
local tuning = require "tuning"

local draft = {}

---@class Draft
---@field offers string[] The names of the perks on the cards.
---@field marked integer The number of the highlighted card.
---@field age number Seconds since the draft opened.
---@field deaf number Seconds until it accepts input.
---@field pushed integer The direction that was held in the last step: -1, 0 or 1.

---@class (partial) State
---@field draft? Draft It exists only while the draft is open.

---The centres of two neighbouring cards are this far apart.
---@type number
draft.CARD_SPACING = 340

local STICK_THRESHOLD = 0.5 -- A stick must be pushed this far to count as a direction.

---Starts a run with no perks.
function draft.init()
  build.init()
end

---Deals the cards and opens the draft, unless no perk is left to offer.
---@param seed integer It decides which perks are dealt.
---@return boolean opened
function draft.open(seed)
  local deck = build.available()
  local offers = {}
  math.randomseed(seed)
  while #deck > 0 and #offers < tuning.draft.choices do
    local name = table.remove(deck, math.random(#deck))
    table.insert(offers, name)
  end
  if #offers == 0 then return false end

  game.play("cleared")
  state.draft = {
    offers = offers,
    marked = math.ceil(#offers / 2),
    pushed = 0,
    age = 0,
    deaf = tuning.draft.deaf_seconds,
  }
  return true
end

---Returns the centre of a card. The cards stand in a row in the middle of the field.
---@param index integer
---@return number x
function draft.card_x(index)
  local middle_index = (#state.draft.offers + 1) / 2
  return game.width / 2 + (index - middle_index) * draft.CARD_SPACING
end

local function held_direction()
  if input.x <= -STICK_THRESHOLD then return -1 end
  if input.x >= STICK_THRESHOLD then return 1 end
  return 0
end

local function card_nearest_pointer()
  local cards_from_first = (input.pointer.x - draft.card_x(1)) / draft.CARD_SPACING
  return 1 + math.floor(cards_from_first + 0.5)
end

---Returns the card that the player's input selects. A held direction moves the mark only once.
---@param self Draft
local function read_selection(self)
  local selected = self.marked
  local direction = held_direction()
  if direction ~= self.pushed then selected = selected + direction end
  self.pushed = direction

  if input.pointer.active then selected = card_nearest_pointer() end
  return maths.clamp(selected, 1, #self.offers)
end

-- A perk can disappear while it is on offer, if its mod is switched off.
local function remove_missing_perks(offers)
  for i = #offers, 1, -1 do
    if not perks[offers[i]] then table.remove(offers, i) end
  end
end

local function take_perk(name)
  game.play("perk")
  state.draft = nil
  build.add(name)
end

---Plays one step of the draft, and tells whether it has closed.
---@param dt number
---@return boolean is_done
function draft.update(dt)
  local self = state.draft --[[@as Draft]]
  remove_missing_perks(self.offers)
  if #self.offers == 0 then
    state.draft = nil
    return true
  end

  local selected = read_selection(self)
  self.age = self.age + dt
  self.deaf = timer.count_down(self.deaf, dt)
  -- Input is ignored at first, so that a key press that was meant for the wave does not pick a perk.
  if self.deaf > 0 then return false end

  if selected ~= self.marked then game.play("tick") end
  self.marked = selected

  local is_out_of_time = self.age >= tuning.draft.seconds
  if input.pressed.primary or is_out_of_time then
    take_perk(self.offers[selected])
    return true
  end
  return false
end

return draft
