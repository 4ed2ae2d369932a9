-- Between waves, the player picks one perk of a few.
local events = require "events"
local maths = require "maths"
local perks = require "perks"
local timer = require "timer"
local tuning = require "tuning"

local draft = {}

draft.CARD_SPACING = 340

---@class Draft
---@field offers string[] keys of `perks`
---@field marked integer
---@field age number seconds
---@field deaf number seconds until it takes input
---@field pushed integer the direction that was held in the last step

---@class (partial) State
---@field perks string[] in the order in which they were picked
---@field draft? Draft

function draft.init()
  state.perks = {}
end

---@param seed integer
---@return boolean opened false if no perk is left to offer
function draft.open(seed)
  local owned, deck, offers = {}, {}, {}
  for _, name in ipairs(state.perks) do
    owned[name] = true
  end
  for name in pairs(perks) do
    if not owned[name] then table.insert(deck, name) end
  end
  table.sort(deck)
  math.randomseed(seed)
  while #deck > 0 and #offers < tuning.draft.choices do
    table.insert(offers, table.remove(deck, math.random(#deck)))
  end
  if #offers == 0 then return false end

  game.play("cleared")
  local deaf = tuning.draft.deaf_seconds
  state.draft = { offers = offers, marked = math.ceil(#offers / 2), pushed = 0, age = 0, deaf = deaf }
  return true
end

---@param index integer
---@return number x the centre of that offer's card
function draft.card_x(index)
  return game.width / 2 + (index - (#state.draft.offers + 1) / 2) * draft.CARD_SPACING
end

-- A held direction moves the mark once.
local function choose(self)
  local pushed = math.abs(input.x) < 0.5 and 0 or input.x < 0 and -1 or 1
  local marked = self.marked + (pushed ~= self.pushed and pushed or 0)
  self.pushed = pushed
  if input.pointer.active then marked = math.floor((input.pointer.x - draft.card_x(1)) / draft.CARD_SPACING + 1.5) end
  return maths.clamp(marked, 1, #self.offers)
end

---@param dt number
---@return boolean done
function draft.update(dt)
  local self = state.draft --[[@as Draft]]
  for i = #self.offers, 1, -1 do
    if not perks[self.offers[i]] then table.remove(self.offers, i) end -- its mod has been switched off
  end
  if #self.offers == 0 then
    state.draft = nil
    return true
  end

  local marked = choose(self)
  self.age, self.deaf = self.age + dt, timer.count_down(self.deaf, dt)
  -- A last dodge or bank, meant for the wave, must not choose.
  if self.deaf > 0 then return false end

  if marked ~= self.marked then game.play("tick") end
  self.marked = marked
  if not input.pressed.primary and self.age < tuning.draft.seconds then return false end

  game.play("perk")
  table.insert(state.perks, self.offers[marked])
  state.draft = nil
  events.emit("pick", { perk = self.offers[marked] })
  return true
end

return draft
