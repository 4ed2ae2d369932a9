-- This file gives each event its sounds and visual effects. Nothing here affects how the game plays.
local basket = require "basket"
local effects = require "effects"
local events = require "events"
local kinds = require "kinds"
local look = require "look"
local numerals = require "numerals"
local objects = require "objects"
local palette = require "palette"
local stereo = require "stereo"
local tuning = require "tuning"
require "heap_effects" -- These two add the listeners for the heap and for the season.
require "season_feedback"

-- Each catch in a streak plays the next note of this pentatonic scale. The numbers are semitones.
local STREAK_NOTES = { -5, -3, 0, 2, 4, 7, 9, 12, 14, 16, 19, 21 }
local SEMITONES_PER_OCTAVE = 12

local COMMON_CATCH = { flecks = 3, fleck_color = "green", text_size = 24, text_color = "cream" }
local RARE_CATCH = { flecks = 8, fleck_color = "gold", text_size = 34, text_color = "gold" }

-- A floating text starts this far above the thing that it is about.
local ABOVE_CATCH = 56
local ABOVE_BONUS = 30

local BANK_VOLUME = 0.65 -- This leaves room for the sounds of the count.
local MAX_BANK_FLECKS = 20

-- Returns the style of a catch. Its colours are names in the palette, which a mod may have changed.
local function catch_style(object)
  if object.on_path or object.kind == "apple" or object.kind == "pear" then return COMMON_CATCH end
  return RARE_CATCH
end

local function streak_pitch()
  local semitones = STREAK_NOTES[state.streak % #STREAK_NOTES + 1]
  return 2 ^ (semitones / SEMITONES_PER_OCTAVE)
end

local function spill_load()
  for _, fruit in ipairs(state.basket.load) do
    local item = look({}, fruit.kind, basket.LOAD_SCALE)
    effects.throw(item.sprite, state.basket, item.color, item.scale)
  end
end

events.after("catch", function(catch)
  local object = catch.object
  local kind = kinds[object.kind]
  local style = catch_style(object)
  effects.squash_basket()
  effects.burst(object, style.flecks, palette[style.fleck_color])
  if kind.sound then
    game.play(kind.sound)
  elseif style == RARE_CATCH then
    game.play("sparkle")
  end

  if kind.role == "fruit" then
    game.play("catch", { pitch = streak_pitch(), pan = stereo(object.x) })
    local points = math.floor(catch.value)
    effects.figure(points, object.x, object.y - ABOVE_CATCH, style.text_size, palette[style.text_color])
  end
end)

events.after("miss", function(miss)
  game.play("miss")
  effects.burst(miss.object, 4, palette.red)
  local had_streak_bonus = state.streak >= tuning.streak.length
  if had_streak_bonus and miss.streak == 0 then effects.say("Streak lost", 24, palette.red) end
end)

events.after("deflect", function(deflect)
  if not deflect.blocked then return end
  local object = deflect.object
  game.play("bounce")
  effects.throw(object.sprite, object, object.color, object.scale)
end)

events.after("hit", function(hit)
  game.play("hit")
  game.shake(tuning.effects.hit_shake)
  effects.squash_basket()
  effects.say("Ouch!", 44, palette.red)
  -- A hit removes every hazard from the field, so each of them bursts.
  for _, object in ipairs(state.objects) do
    if objects.has_role(object, "hazard") then effects.burst(object, 3, palette.violet) end
  end
  if hit.spills then spill_load() end
end)

-- The points are shown by counting.lua.
events.after("bank", function(banked)
  game.play(banked.full and "jackpot" or "bank", { volume = BANK_VOLUME, pan = stereo(state.basket.x) })
  effects.squash_basket()
  effects.burst(state.basket, math.min(2 + banked.load, MAX_BANK_FLECKS), palette.gold)
end)

events.after("bonus", function(bonus)
  game.play("coin")
  effects.figure("+" .. numerals.whole(bonus.points), bonus.x, bonus.y - ABOVE_BONUS, 30, palette.gold)
end)

events.after("wave", function()
  game.play("gust")
end)
