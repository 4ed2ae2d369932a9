-- One or two players each have a basket. `state.basket` is player 1's, and `state.other_basket` is player 2's.
-- While something happens to player 2's basket, the two change places. So a rule, a perk or a mod that reads
-- `state.basket` works for both players without knowing of the second.
local maths = require "maths"

local players = {}

---@class (partial) State
---@field other_basket? Basket

local function swap_baskets()
  state.basket, state.other_basket = state.other_basket --[[@as Basket]], state.basket
end

---Calls a function with its arguments while `state.basket` is that basket.
---@param basket Basket
---@param action function
function players.with_basket(basket, action, ...)
  if basket == state.basket then return action(...) end
  swap_baskets()
  action(...)
  swap_baskets()
end

---Calls a function with its arguments once for each basket, which is `state.basket` meanwhile.
---@param action function
function players.for_each(action, ...)
  action(...)
  if state.other_basket then players.with_basket(state.other_basket, action, ...) end
end

---Returns the input of the player whose basket is `state.basket`.
---@return Input|Player
function players.controls()
  if state.basket.player == 2 then return input.players[2] end
  return input
end

---If a body fell past the height of the rim in this step, returns the nearest basket and how far off its centre was.
---@param body Moving
---@return Basket? basket
---@return number? distance
function players.basket_passed_by(body)
  local distance = maths.passing_distance(body, state.basket)
  if not distance then return nil end
  local other_distance = state.other_basket and maths.passing_distance(body, state.other_basket)
  if other_distance and other_distance < distance then return state.other_basket, other_distance end
  return state.basket, distance
end

return players
