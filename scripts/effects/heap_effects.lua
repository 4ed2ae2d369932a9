-- This file makes the heap creak, stream away when it is poured, and scatter when it topples.
local effects = require "effects"
local events = require "events"
local heap = require "heap"
local heap_shape = require "heap_shape"
local look = require "look"
local maths = require "maths"
local palette = require "palette"
local players = require "players"
local stereo = require "stereo"
local timer = require "timer"
local tuning = require "tuning"

---@class HeapEffects
---@field next_creak number Seconds until it may creak again.
---@field flown integer How many fruit of the heap that is being poured have left for the score.

-- The creaks come faster, higher and louder as the danger rises from `from_danger` to 1.
local CREAK = { from_danger = 0.35, slow_gap = 0.6, fast_gap = 0.17, low_pitch = 0.8, high_pitch = 1.7, soft = 0.3 }
local PATTER = { first_pitch = 0.8, rise = 0.05, top_pitch = 2.4 }
local FLIGHT = { scale = 0.55, base_seconds = 0.35, speed = 1500 }
local SCATTER = {
  vx = 150, vx_per_height = 1.1, vy = -190, spread = 130,
  color = "#96788c", seconds = 1.1, shake = 12, word_aside = 110,
}

local function own_effects(basket)
  return state.effects.heaps[basket.player]
end

local function creak(basket, self, dt)
  self.next_creak = timer.count_down(self.next_creak, dt)
  local danger = heap.danger()
  if self.next_creak > 0 or danger < CREAK.from_danger then return end
  local alarm = math.min((danger - CREAK.from_danger) / (1 - CREAK.from_danger), 1)
  self.next_creak = maths.lerp(CREAK.slow_gap, CREAK.fast_gap, alarm)
  game.play("heap_creak", {
    pitch = maths.lerp(CREAK.low_pitch, CREAK.high_pitch, alarm),
    volume = maths.lerp(CREAK.soft, 1, alarm),
    pan = stereo(basket.x) + basket.heap.lean / 3,
  })
end

-- The fruit is thrown so that it comes down on the score just as its life ends.
local function fly_to_score(fruit, x, y)
  local dx, dy = effects.SCORE_PLACE.x - x, effects.SCORE_PLACE.y - y
  local seconds = FLIGHT.base_seconds + math.sqrt(dx * dx + dy * dy) / FLIGHT.speed
  local item = look({}, fruit.kind, FLIGHT.scale)
  effects.fly(item.sprite, {
    x = x, y = y, vx = dx / seconds, vy = dy / seconds - tuning.effects.gravity * seconds / 2,
    color = item.color, scale = item.scale, life = seconds,
  })
end

local function pour(basket, self)
  local inside = heap_shape.counts(basket)
  while self.flown < math.min(math.floor(basket.heap.poured), #basket.load) do
    local index = #basket.load - self.flown
    fly_to_score(basket.load[index], heap_shape.place(basket, index - inside, index - inside))
    local pitch = math.min(PATTER.first_pitch + PATTER.rise * self.flown, PATTER.top_pitch)
    self.flown = self.flown + 1
    -- However fast the heap is poured, there is one tap to a step.
    if self.flown == math.floor(basket.heap.poured) then
      game.play("heap_patter", { pitch = pitch, pan = stereo(basket.x) })
    end
  end
end

local function update_one(dt)
  local basket = state.basket
  if #basket.load <= basket.capacity then return end
  local self = own_effects(basket)
  creak(basket, self, dt)
  if basket.heap.poured then pour(basket, self) end
end

events.after("step", function(dt)
  players.for_each(update_one, dt)
end)

events.after("heap_pour", function(basket)
  own_effects(basket).flown = 0
  game.play("heap_pour", { pan = stereo(basket.x) })
end)

events.after("heap_creak", function(basket)
  game.play("heap_groan", { pan = stereo(basket.x) })
end)

-- When a pour ends, what was inside the basket follows the heap.
events.after("bank", function()
  local basket = state.basket
  if not basket.heap.poured then return end
  local count = math.min(#basket.load - own_effects(basket).flown, heap_shape.MAX_FRUIT)
  for i = 1, count do
    fly_to_score(basket.load[i], basket.x + basket.width * (i / count - 0.5) * 0.7, basket.y)
  end
end)

-- The fruit that is lost goes dark, so that nobody chases it. The few that can be won back are in gameplay/tumble.lua.
local function scatter(basket, side)
  local inside = heap_shape.counts(basket)
  local lost = math.min(#basket.load - tuning.heap.tumble.fruit, heap_shape.MAX_FRUIT)
  for i = 1, lost do
    local x, y = heap_shape.place(basket, i - inside, #basket.load - inside)
    local item = look({}, basket.load[i].kind, heap_shape.SCALE)
    local turn = i * maths.GOLDEN_ANGLE
    effects.fly(item.sprite, {
      x = x, y = y, angle = turn, color = SCATTER.color, scale = item.scale, life = SCATTER.seconds,
      vx = side * (SCATTER.vx + SCATTER.vx_per_height * (basket.y - y)) + SCATTER.spread * math.sin(turn),
      vy = SCATTER.vy + SCATTER.spread * math.cos(turn * 3),
    })
    effects.burst({ x = x, y = y }, 2, i % 2 == 0 and palette.red or palette.green)
  end
end

events.after("heap_topple", function(toppled)
  local basket = state.basket
  game.play("heap_topple", { pan = stereo(basket.x) })
  game.shake(SCATTER.shake)
  effects.squash_basket()
  -- The word goes on the other side, where it hides none of the fruit.
  effects.say("Toppled!", 44, palette.red, -toppled.side * SCATTER.word_aside)
  scatter(basket, toppled.side)
end)

events.after("heap_rescue", function(fruit)
  game.play("heap_rescue", { pitch = 1 + #state.basket.load / 8 % 1, pan = stereo(fruit.x) })
  effects.squash_basket()
  effects.burst(fruit, 5, palette.cream)
  effects.figure("Saved!", fruit.x, fruit.y - 50, 24, palette.cream)
end)
