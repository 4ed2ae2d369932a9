-- This file counts a bank out: its value times its multiplier, then each perk that fired, and then the total.
-- The points are in the score from the start. Only the picture and the sound take their time.
local bank = require "bank"
local effects = require "effects"
local events = require "events"
local maths = require "maths"
local palette = require "palette"
local timer = require "timer"

local counting = {}

---@class Count
---@field fired PerkFired[] What the perks did to this bank, in order.
---@field told integer How many of those have been shown.
---@field value number The load's value, as far as it has been counted.
---@field times number
---@field factor number
---@field extra number Points that perks added after the multiplying.
---@field points integer What the bank paid.
---@field final_times number
---@field shown number The total on screen, which rolls up.
---@field grandeur integer From 0 for a small bank to 3 for a huge one.
---@field beat number Seconds between two perks.
---@field wait number Seconds until the next perk, the total, or the end.
---@field pop number Seconds until the total is back at its own size.
---@field is_summed? boolean It is true once the whole total is shown.

---The total swells for this long at each beat.
---@type number
counting.POP_SECONDS = 0.18

---At the end, the total flies to the score for this long.
---@type number
counting.LEAVE_SECONDS = 0.25

-- A bank reaches each grandeur at this fraction of what counts as a lot.
local GRANDEUR_SHARES = { 0.15, 0.5, 1 }
local A_LOT_AT_FIRST = 4000
local BEAT = { base = 0.1, per_grandeur = 0.07, all_seconds = 1.7 }
local HOLD = { base = 0.55, per_grandeur = 0.3 }
local ROLL_RATE = 18 -- A rolling number covers this many times its remaining way in a second.
local SPARKS_PER_GRANDEUR = 18
local GRANDEST_SHAKE = 7
local MAX_FIRED = 24 -- Any more perks than this are counted with the total.
local NOTES = { 0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24 } -- Each perk plays the next of these semitones.

local function grandeur_of(points)
  local self = state.effects
  local a_lot = math.max(2 * self.biggest_bank, A_LOT_AT_FIRST)
  if state.season_mode then a_lot = math.max(self.rent_due, self.biggest_bank) end
  local grandeur = 0
  for level, share in ipairs(GRANDEUR_SHARES) do
    if points >= share * a_lot then grandeur = level end
  end
  return grandeur
end

local function total_so_far(count)
  if count.is_summed then return count.points end
  return math.floor(count.value * count.times * count.factor + count.extra)
end

-- The perks report what they made of the value, so the first report tells what it was before.
local function plain_value(fired)
  for _, report in ipairs(fired) do
    if report.field == "value" then return report.before end
  end
  local value = 0
  for _, fruit in ipairs(state.basket.load) do
    value = value + fruit.value
  end
  return value
end

local function start(banked)
  local self = state.effects
  local fired = self.fired
  local grandeur = grandeur_of(banked.points)
  local beat = math.min(BEAT.base + BEAT.per_grandeur * grandeur, BEAT.all_seconds / (#fired + 1))
  self.fired = {}
  self.biggest_bank = math.max(self.biggest_bank, banked.points)
  -- A count that is still going on ends here, and its points roll into the score.
  self.uncounted = self.uncounted + banked.points
  self.count = {
    fired = fired, told = 0,
    value = plain_value(fired), times = (bank.multiplier()), factor = 1, extra = 0,
    points = banked.points, final_times = banked.times, shown = 0,
    grandeur = grandeur, beat = beat, wait = beat, pop = counting.POP_SECONDS,
  }
end

local function tell_next(count)
  count.told = count.told + 1
  count.wait = count.beat
  local report = count.fired[count.told]
  if report.field == "points" then
    count.extra = count.extra + report.after - report.before
  else
    count[report.field] = report.after
  end
  if report.perk then effects.jump_perk(report.perk) end
  local pitch = 2 ^ (NOTES[math.min(count.told, #NOTES)] / 12)
  game.play(report.field == "factor" and "heap_count_times" or "heap_count", { pitch = pitch })
end

local function sum_up(count)
  local grandeur = count.grandeur
  count.is_summed = true
  count.wait = HOLD.base + HOLD.per_grandeur * grandeur
  if grandeur > 0 then game.play("heap_total_" .. grandeur) end
  if grandeur == #GRANDEUR_SHARES then game.shake(GRANDEST_SHAKE) end
  for i = 1, SPARKS_PER_GRANDEUR * (grandeur - 1) do
    local turn = i * maths.GOLDEN_ANGLE
    local speed = 200 + 12 * i
    effects.fly("heap_spark", {
      x = effects.COUNT_PLACE.x, y = effects.COUNT_PLACE.y, angle = turn, life = 0.7, scale = 0.6 + i % 3 / 4,
      vx = speed * math.cos(turn), vy = speed * math.sin(turn) / 2 - 220,
      color = i % 3 == 0 and palette.cream or palette.gold,
    })
  end
end

local function roll(from, to, dt)
  if math.abs(to - from) < 1 then return to end
  return maths.lerp(from, to, math.min(ROLL_RATE * dt, 1))
end

local function advance(count, dt)
  count.wait = timer.count_down(count.wait, dt)
  count.pop = timer.count_down(count.pop, dt)
  count.shown = roll(count.shown, total_so_far(count), dt)
  if count.wait > 0 then return end
  count.pop = counting.POP_SECONDS
  if count.told < #count.fired then
    tell_next(count)
  elseif not count.is_summed then
    sum_up(count)
  else
    state.effects.count = nil
  end
end

---Returns the points that are in the score, but that the HUD does not show yet.
---@return integer points
function counting.held_back()
  -- A run ends before its last count does, and must be left showing the true score.
  if state.wave.ending then return 0 end
  return math.floor(state.effects.uncounted)
end

---Plays one step of the count, if there is one.
---@param dt number
function counting.update(dt)
  local self = state.effects
  if self.count then advance(self.count, dt) end
  if self.uncounted ~= 0 then self.uncounted = roll(self.uncounted, self.count and self.count.points or 0, dt) end
end

events.after("perk_fire", function(report)
  local is_part_of_bank = report.field and (report.event == "appraise" or report.event == "bank")
  local fired = state.effects.fired
  if is_part_of_bank and #fired < MAX_FIRED then
    table.insert(fired, report)
  elseif report.perk then
    effects.jump_perk(report.perk)
  end
end)

events.after("bank", start)

return counting
