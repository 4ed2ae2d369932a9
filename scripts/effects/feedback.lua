-- How each event looks and sounds. Nothing here changes a rule.
local effects = require "effects"
local events = require "events"
local kinds = require "kinds"
local look = require "look"
local palette = require "palette"
local tuning = require "tuning"

-- Semitones of the pentatonic scale that a streak climbs.
local SCALE = { -5, -3, 0, 2, 4, 7, 9, 12, 14, 16, 19, 21 }

local function squash()
  state.effects.squash = tuning.effects.squash_seconds
end

local function say(text, size, color)
  local margin = 130 -- so that it stays on the field
  local x = math.max(margin, math.min(state.basket.x, game.width - margin))
  effects.figure(text, x, state.basket.y - 105, size, color)
end

events.after("catch", function(catch)
  local object, kind = catch.object, kinds[catch.object.kind]
  local is_rare = not object.on_path and object.kind ~= "apple" and object.kind ~= "pear"
  squash()
  effects.burst(object, is_rare and 8 or 3, is_rare and palette.gold or palette.green)
  if kind.sound or is_rare then game.play(kind.sound or "sparkle") end
  if kind.role ~= "fruit" then return end
  game.play("catch", { pitch = 2 ^ (SCALE[state.streak % #SCALE + 1] / 12) })
  local size, color = is_rare and 34 or 24, is_rare and palette.gold or palette.cream
  effects.figure(math.floor(catch.value), object.x, object.y - 56, size, color)
end)

events.after("miss", function(miss)
  game.play("miss")
  effects.burst(miss.object, 4, palette.red)
  if state.streak >= tuning.streak.length and miss.streak == 0 then say("Streak lost", 24, palette.red) end
end)

events.after("deflect", function(deflect)
  if not deflect.blocked then return end
  game.play("bounce")
  local object = deflect.object
  effects.throw(object.sprite, object, object.color, object.scale)
end)

events.after("hit", function(hit)
  game.play("hit")
  game.shake(tuning.effects.hit_shake)
  squash()
  say("Ouch!", 44, palette.red)
  for _, object in ipairs(state.objects) do
    if kinds[object.kind] and kinds[object.kind].role == "hazard" then effects.burst(object, 3, palette.violet) end
  end
  for _, fruit in ipairs(hit.spills and state.basket.load or {}) do
    local spilt = look({}, fruit.kind, 0.62)
    effects.throw(spilt.sprite, state.basket, spilt.color, spilt.scale)
  end
end)

events.after("bank", function(banked)
  game.play(banked.full and "jackpot" or "bank")
  squash()
  say("+" .. banked.points, banked.full and 60 or 44, palette.gold)
  effects.burst(state.basket, 2 + banked.load, palette.gold)
end)

events.after("bonus", function(bonus)
  game.play("coin")
  effects.figure("+" .. bonus.points, bonus.x, bonus.y - 30, 30, palette.gold)
end)

events.after("wave", function() game.play("gust") end)
