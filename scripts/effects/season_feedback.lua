-- This file gives the season's events their sounds, and keeps an eye on the rent and the order for the HUD.
local bosses = require "season.bosses"
local effects = require "effects"
local events = require "events"
local orders = require "season.orders"
local pace = require "pace"
local palette = require "palette"
local rent = require "season.rent"
local stereo = require "stereo"
local tuning = require "tuning"

local LOOK_EVERY_TICKS = 6 -- Working out the rent and testing a load are too slow to do in every step.
local LAST_SECONDS = 5 -- The clock ticks for this long even if the rent is safe.
local SIDE_PAN = 0.5

local function judge(order, load)
  if #load == 0 then return "open" end
  if order.is_met(load) then return "met" end
  return order.is_spoilt and order.is_spoilt(load) and "spoilt" or "open"
end

-- With two baskets, the card shows the one that is doing better.
local function order_status(order)
  local status = judge(order, state.basket.load)
  if status == "met" or not state.other_basket then return status end
  local other = judge(order, state.other_basket.load)
  return other == "spoilt" and status or other
end

local function watch_order(self)
  local open_order = state.season_mode.order
  local order = open_order and orders[open_order.name]
  local status = order and order_status(order) or "open"
  if status == "met" and self.order_status ~= "met" then game.play("season_order_met") end
  self.order_status = status
end

local function watch_rent(self)
  self.rent_due = rent.due()
  local is_covered = rent.purse() >= self.rent_due
  if is_covered and not self.is_rent_covered then game.play("season_rent_covered") end
  self.is_rent_covered = is_covered
end

local function tick_clock(self)
  local seconds_left = math.ceil(pace.seconds() - state.wave.clock)
  if seconds_left == self.seconds_left then return end
  self.seconds_left = math.min(seconds_left, tuning.hud_timing.urgent_seconds + 1)
  local is_short = state.season_mode and not self.is_rent_covered
  if seconds_left <= 0 or seconds_left > (is_short and tuning.hud_timing.urgent_seconds or LAST_SECONDS) then return end
  local pitch = seconds_left <= LAST_SECONDS and 1.5 or 1
  game.play("season_clock", { pitch = seconds_left % 2 == 0 and pitch or pitch * 0.75, volume = is_short and 1 or 0.5 })
end

events.after("step", function()
  if game.tick % LOOK_EVERY_TICKS ~= 0 then return end
  local self = state.effects
  if state.season_mode then
    watch_rent(self)
    watch_order(self)
  end
  tick_clock(self)
end)

local function note_rent()
  if not state.season_mode then return end
  state.effects.rent_due = rent.due()
  state.effects.is_rent_covered = rent.purse() >= state.effects.rent_due
end

events.after("wave", note_rent)
events.after("season_start", note_rent)

events.after("rent_pay", function(payment)
  game.play(payment.is_paid and "season_rent_paid" or "season_rent_short")
  game.music("season_market", { fade = 1.5 })
end)

events.after("order_open", function()
  state.effects.order_status = "open"
  game.play("season_order_in", { pan = SIDE_PAN })
end)

events.after("order_fill", function()
  game.play("season_order_filled", { pan = SIDE_PAN })
  effects.say("Order filled!", 34, palette.green)
end)

events.after("order_lapse", function()
  game.play("season_order_lapsed", { pan = SIDE_PAN })
end)

events.after("feat_done", function(done)
  game.play("season_feat_done")
  table.insert(state.effects.feats, { name = done.feat, seconds_left = tuning.hud_timing.feat_seconds })
end)

events.after("boss_phase", function()
  -- A mod with a boss of its own may emit an event of this name in any mode.
  local fight = state.season_mode and state.season_mode.fight
  if fight then game.play(fight.phase == 1 and "season_boss_enters" or "season_boss_phase") end
end)

-- A phase's sound comes before its boss's, and that before the default.
local function play_attack(attack, field, default)
  local fight = state.season_mode and state.season_mode.fight
  local boss = fight and bosses[fight.boss]
  if not boss then return end
  local phase = boss.phases[attack.phase]
  -- An attack that goes to one side is heard from the other, where it starts.
  local pan = attack.x and stereo(attack.x) or -SIDE_PAN * (attack.side or 0)
  game.play(phase and phase[field] or boss[field] or default, { pan = pan })
end

events.after("boss_warn", function(attack) play_attack(attack, "warn_sound", "season_warn") end)
events.after("boss_strike", function(attack) play_attack(attack, "strike_sound", "season_strike") end)
