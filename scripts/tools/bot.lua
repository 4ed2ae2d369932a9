-- The bot plays behind the title screen, with --bot, and in `windfall check`.
-- It has only the player's controls, sees only what is already falling, and never changes `state`.
local heap = require "heap"
local kinds = require "kinds"
local pace = require "pace"
local perks = require "perks"
local shopper = require "bot_shopper"
local tuning = require "tuning"

local bot = {}

local STEPS_PER_SECOND = 60
local MARGIN = 14 -- The bot allows this much distance for error.
local SLOWING_DISTANCE = 2 * MARGIN -- It slows down this close to its target, so that it does not overshoot.
local DODGE_SECONDS = 0.2 -- It dodges a hazard that would hit within this time.
local POURING_DODGE_SECONDS = 0.5 -- It is slower while it pours, so it dodges sooner.
local LOOKAHEAD_SECONDS = 3 -- With no fruit to go for, it considers detours of up to this long.
local BANK_AT_LOAD = 14
local BANK_AT_DANGER = 0.6
local READING_SECONDS = 1.5 -- It waits this long in the draft, so that a viewer can read the cards.

-- Mods load after this file, so their perks are not in this set.
local IS_BUILT_IN_PERK = {}
for name in pairs(perks) do
  IS_BUILT_IN_PERK[name] = true
end

-- Returns where an object will reach the height of the rim, and in how many seconds.
local function predict_landing(object, fall_speed)
  local kind = kinds[object.kind]
  local seconds = (state.basket.y - object.y) / (fall_speed * (kind.fall or 1))
  -- A kind that moves by itself cannot be predicted, so the best guess is where it is now.
  if kind.move and not kind.lands_as_planned then return object.x, seconds end
  return object.bound_for, seconds
end

-- Returns the next fruit that must be caught to keep the streak, or nil.
local function next_fruit_on_path()
  local objects = state.objects
  local rim_y = state.basket.y
  for i = 1, #objects do
    local object = objects[i]
    if object.on_path and object.y < rim_y and kinds[object.kind] then return object end
  end
end

-- Looks for a hazard that could soon hit a basket between `left` and `right`. Returns where it lands, or nil.
local function find_hazard(left, right, within_seconds, fall_speed)
  local objects = state.objects
  local rim_y = state.basket.y
  local danger_distance = state.basket.width / 2 + MARGIN
  for i = 1, #objects do
    local object = objects[i]
    local kind = kinds[object.kind]
    if kind and kind.role == "hazard" and object.y < rim_y then
      local x, seconds = predict_landing(object, fall_speed)
      if seconds < within_seconds and x > left - danger_distance and x < right + danger_distance then return x end
    end
  end
end

-- Tells whether the basket can dash to a catch at `x`, and from there to its goal, in time and unhurt.
local function can_detour(x, seconds, goal_x, goal_seconds, fall_speed)
  local start_x = state.basket.x
  local dash_speed = state.basket.speed * tuning.basket.dash
  local catch_distance = state.basket.width / 2 - MARGIN

  local can_get_there = math.abs(x - start_x) - catch_distance < dash_speed * seconds
  local can_get_back = math.abs(x - goal_x) - catch_distance < dash_speed * (goal_seconds - seconds)
  if not (can_get_there and can_get_back) then return false end

  local left = math.min(start_x, x, goal_x)
  local right = math.max(start_x, x, goal_x)
  return not find_hazard(left, right, goal_seconds, fall_speed)
end

-- Returns the landing of the earliest extra catch that fits in before the goal. If none does, it returns the goal.
local function choose_target(goal_x, goal_seconds, fall_speed)
  local objects = state.objects
  local rim_y = state.basket.y
  local best_x = goal_x
  local best_seconds = goal_seconds
  for i = 1, #objects do
    local object = objects[i]
    local kind = kinds[object.kind]
    local is_extra = kind and not object.on_path and kind.role ~= "hazard"
    if is_extra and object.y < rim_y then
      local x, seconds = predict_landing(object, fall_speed)
      if seconds < best_seconds and can_detour(x, seconds, goal_x, goal_seconds, fall_speed) then
        best_x = x
        best_seconds = seconds
      end
    end
  end
  return best_x, best_seconds
end

---Returns where the basket should be next, and in how many seconds.
---@return number x
---@return number seconds
function bot.aim()
  local fall_speed = pace.fall_speed()
  local fruit = next_fruit_on_path()
  if not fruit then return choose_target(state.basket.x, LOOKAHEAD_SECONDS, fall_speed) end

  local x, seconds = predict_landing(fruit, fall_speed)
  return choose_target(x, seconds, fall_speed)
end

---Returns how much further the basket would slide if the player let go now.
---@return number distance
function bot.sliding_distance()
  return state.basket.last_move * STEPS_PER_SECOND * state.basket.slide_seconds
end

-- The bot prefers a mod's perk, so that `windfall check` tries that perk out.
local function play_draft(draft)
  local marked_perk = draft.offers[draft.marked]
  for i, name in ipairs(draft.offers) do
    if IS_BUILT_IN_PERK[marked_perk] and not IS_BUILT_IN_PERK[name] then
      -- A held direction moves the mark only once, so the bot lets go between moves.
      if draft.pushed ~= 0 then return { x = 0 } end
      return { x = i - draft.marked }
    end
  end
  return { pressed = { primary = draft.age > READING_SECONDS } }
end

-- Returns a place that is one basket's width from a hazard, on the side where the basket already is.
local function escape_from(hazard_x)
  if state.basket.x < hazard_x then return hazard_x - state.basket.width end
  return hazard_x + state.basket.width
end

local function play_wave()
  local basket_x = state.basket.x
  local target_x, seconds = bot.aim()
  local dodge_seconds = state.basket.heap.poured and POURING_DODGE_SECONDS or DODGE_SECONDS
  local hazard_x = find_hazard(basket_x, basket_x, dodge_seconds, pace.fall_speed())
  if hazard_x then
    target_x = escape_from(hazard_x)
    seconds = 0
  end

  local distance = target_x - basket_x - bot.sliding_distance()
  local must_dash = math.abs(distance) > state.basket.speed * seconds + MARGIN
  local should_bank
  if heap.height() == 0 then
    should_bank = hazard_x ~= nil -- The lid keeps a hazard out.
  else
    local is_enough = #state.basket.load >= BANK_AT_LOAD or heap.danger() > BANK_AT_DANGER
    should_bank = is_enough and hazard_x == nil
  end
  return {
    x = distance / SLOWING_DISTANCE,
    held = { secondary = must_dash },
    pressed = { primary = should_bank },
  }
end

---Returns the bot's input for the next step. In a mode for two, it plays player 1.
---@return BotInput
function bot.play()
  if state.draft then return play_draft(state.draft) end
  if state.open_page then return shopper.play() end
  return play_wave()
end

return bot
