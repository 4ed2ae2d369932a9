-- This file deals the orders of a wave, and pays for the ones that are filled. It only adds event listeners.
local events = require "events"
local lists = require "lists"
local orders = require "season.orders"
local pace = require "pace"
local progress = require "progress"
local rent = require "season.rent"
local score = require "score"
local timer = require "timer"
local tuning = require "tuning"

---@class OpenOrder
---@field name string
---@field seconds_left number
---@field points? integer What it pays. It is set when the order comes in.

local MIN_SECONDS = 6 -- No order comes in with less of the wave left than this.

local function close(season)
  season.order = nil
  season.order_wait = tuning.season_mode.orders.pause_seconds
end

-- A wave's orders are shuffled when it begins, so that filling one does not change what falls.
events.on("wave", function(wave)
  local season = state.season_mode
  if not season then return end
  local settings = tuning.season_mode.orders
  local deck = lists.names(orders, function(order) return (order.first_wave or 1) <= wave.number end)
  if season.only_orders then deck = { unpack(season.only_orders) } end
  season.orders_to_come = {}
  while #deck > 0 do
    local name = table.remove(deck, math.random(#deck))
    table.insert(season.orders_to_come, { name = name, seconds_left = settings.seconds })
  end
  season.order_wait = settings.first_seconds
end)

events.on("wave_end", function()
  if state.season_mode then close(state.season_mode) end
end)

local function open_next(season)
  local seconds_left = pace.seconds() - state.wave.clock
  local order = seconds_left > MIN_SECONDS and table.remove(season.orders_to_come)
  if not (order and orders[order.name]) then return end
  order.seconds_left = math.min(order.seconds_left, seconds_left + tuning.heap.overtime_seconds)
  order.points = rent.round(rent.due() * tuning.season_mode.orders.pay * (orders[order.name].pay or 1))
  season.order = order
  events.emit("order_open", order)
end

events.on("step", function(dt)
  local season = state.season_mode
  if not season then return end
  local order = season.order
  if not order then
    season.order_wait = timer.count_down(season.order_wait, dt)
    if season.order_wait == 0 then open_next(season) end
    return
  end
  order.seconds_left = timer.count_down(order.seconds_left, dt)
  if order.seconds_left == 0 or not orders[order.name] then
    close(season)
    events.emit("order_lapse", order)
  end
end)

-- The load is still in the basket when this is called.
events.after("bank", function()
  local season = state.season_mode
  local order = season and season.order
  if not (season and order and orders[order.name] and orders[order.name].is_met(state.basket.load)) then return end
  close(season)
  progress.find("orders", order.name)
  local filled = events.emit("order_fill", { order = order.name, points = order.points })
  score.bonus(filled.points, state.basket)
end)
