-- A model of a person. It goes where autoplay() would, but acts on what it saw a moment ago, and aims imperfectly.
-- The global TRIAL says how it plays, where that differs from the defaults below:
--   device    "stick", "keys" or "mouse"
--   bank      the load at which it banks, or "mindful" to mind the sway, the orders and the rent
--   buy       "well", "random" or "nothing"
local bank = require "bank"
local bot = require "bot"
local heap = require "heap"
local market = require "season.market"
local orders = require "season.orders"
local pace = require "pace"
local rent = require "season.rent"
local shopper = require "bot_shopper"
local tuning = require "tuning"

local REACTION_SECONDS = 0.25
local DANGER_LIMIT = 0.55 -- A mindful player banks once the heap is this near to toppling.
local AIM_ERROR = 25 -- This is a standard deviation.
local DASH_DISTANCE = 150
local KEY_TOLERANCE = 6 -- A key is let go this near to the target.
local STICK_RANGE = 20 -- A stick is eased off within this distance of the target.

TRIAL = { device = "stick", bank = "mindful", buy = "well" }

-- Memory outside `state` is no good in real rules, but a trial is never reloaded.
local intents, error_x, last_x = {}, 0, 0
local plan = {}

local function bell_curve()
  return (math.random() + math.random() + math.random() - 1.5) * 2
end

local function sample_load(size)
  local load = {}
  for i = 1, size do load[i] = { kind = i % 3 == 0 and "pear" or "apple", value = 20 } end
  return load
end

local function per_fruit(size) return bank.quote(sample_load(size)) / size end

-- Works out whether the build pays more for each fruit under the lid, or in a heap that sometimes topples.
local function plan_wave()
  local capacity = state.basket.capacity
  plan = { wave = state.wave.number, prefers_lid = per_fruit(capacity) > per_fruit(capacity + 8), least = capacity }
  while plan.least > 3 and per_fruit(plan.least - 1) > 0.75 * per_fruit(capacity) do
    plan.least = plan.least - 1
  end
end

-- Tells whether the lid would be open again before the next fruit of the path lands.
local function has_time_for_lid()
  for _, object in ipairs(state.objects) do
    local seconds = (state.basket.y - object.y) / pace.fall_speed()
    if object.on_path and seconds > 0 then return seconds > REACTION_SECONDS + tuning.bank.shut_seconds end
  end
  return true
end

local function with_one_more(load, kind)
  local longer = { unpack(load) }
  table.insert(longer, { kind = kind, value = 0 })
  return longer
end

local function order_says_bank(load)
  local open = state.season_mode.order
  local order = open and orders[open.name]
  if not order then return nil end
  if order.is_met(load) then
    local stays_met = order.is_met(with_one_more(load, "apple")) and order.is_met(with_one_more(load, "pear"))
    if open.seconds_left < 2.5 then return true end
    if not stays_met and open.points > 0.3 * bank.worth() then return true end
  end
  return nil
end

local function minds_banking()
  local basket = state.basket
  local size = #basket.load
  if plan.wave ~= state.wave.number then plan_wave() end
  if state.season_mode and order_says_bank(basket.load) then return true end
  if plan.prefers_lid then return size >= basket.capacity or (size >= plan.least and has_time_for_lid()) end

  if state.season_mode and pace.seconds() - state.wave.clock < 15 and heap.height() > 0 then
    -- A load that would pay the rent is not worth risking, and one that would not is.
    local shortfall = rent.shortfall()
    if shortfall > 0 and bank.worth() >= shortfall then return true end
  end
  return heap.danger() > DANGER_LIMIT
end

local function wants_to_bank()
  if TRIAL.bank == "mindful" then return minds_banking() end
  return #state.basket.load >= TRIAL.bank
end

local function buy_at_random()
  local affordable = {}
  for i, offer in ipairs(state.season_mode.market.offers) do
    if not market.refusal(offer) then table.insert(affordable, "offer " .. i) end
  end
  if not market.refusal(market.LIFE) then table.insert(affordable, "life") end
  if #affordable == 0 or state.wave.number == 11 then return "leave" end
  return affordable[math.random(#affordable)]
end

local function play_page()
  intents = {}
  if state.open_page.name ~= "market" or TRIAL.buy == "well" then return shopper.play() end
  return shopper.press(TRIAL.buy == "random" and buy_at_random() or "leave")
end

local function steer(target_x)
  local distance = target_x - state.basket.x - bot.sliding_distance()
  local controls = { held = { secondary = math.abs(distance) > DASH_DISTANCE } }
  if TRIAL.device == "mouse" then
    controls.pointer = { x = target_x - bot.sliding_distance(), y = 600, active = true }
  elseif TRIAL.device == "keys" then
    controls.x = math.abs(distance) < KEY_TOLERANCE and 0 or distance
  else
    controls.x = distance / STICK_RANGE
  end
  return controls
end

return function()
  if state.draft then return bot.play() end
  if state.open_page then return play_page() end

  local x = bot.aim()
  if math.abs(x - last_x) > AIM_ERROR then error_x = AIM_ERROR * bell_curve() end
  last_x = x
  table.insert(intents, { x = x + error_x, bank = wants_to_bank() })
  if #intents <= REACTION_SECONDS * 60 then return nil end

  local intent = table.remove(intents, 1)
  local controls = steer(intent.x)
  controls.pressed = { primary = intent.bank }
  return controls
end
