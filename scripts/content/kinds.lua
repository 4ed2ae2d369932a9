-- These are the kinds of falling object, by name. Add one, and a pattern or a perk can drop it.
-- Their numbers are in tuning.lua. This file adds behaviour to the kinds that do something special.
local score = require "score"
local tuning = require "tuning"

---A fruit is carried in the basket, and a hazard hurts. A gift takes no room, and the lid does not keep it out.
---@class Kind
---@field role "fruit"|"hazard"|"gift"
---@field radius number It is still caught this far outside the rim.
---@field value? number Its points, before the streak and the multiplier.
---@field fall? number Its speed, as a multiple of the wave's speed.
---@field tags? string[] Words by which perks and orders know it, such as "red".
---@field title? string Its name in the almanac.
---@field almanac_text? string A line about it there. The default is its `lesson`.
---@field lesson? string A line that explains it, shown when it first falls.
---@field sprite? string The default is the kind's name.
---@field color? Color It tints the sprite.
---@field scale? number It scales the sprite.
---@field sound? string It is played when the object is caught.
---@field move? fun(object: Object, dt: number) It is called in each step, after the object has fallen.
---@field lands_as_planned? boolean Tells the bot that `move` does not change where it lands.
---@field caught? fun(object: Object, value: integer) It is called when the object is caught.
---@field [string] any

---@type table<string, Kind>
local kinds = tuning.kinds

for name, words in pairs {
  apple = { "Apple", "Plain, red and plentiful. Most heaps are made of it" },
  pear = { "Pear", "A little rarer than an apple, and worth a little more" },
  golden = { "Golden fruit", "It falls off the path, so you have to go out of your way" },
  burr = { "Burr", "It costs a life. Dodge it, or shut the lid" },
  leaf = { "Golden leaf", "It drifts down slowly, and pays at once" },
  clock = { "Clock", "It slows the wave down for a while" },
  heart = { "Heart", "It gives back a life, or pays if none is missing" },
} do
  if kinds[name] then kinds[name].title, kinds[name].almanac_text = words[1], words[2] end
end

local LEAF_FALL_PER_RADIAN = 70 -- A larger number makes a leaf swing more slowly.
local LEAF_MAX_TILT = 0.7 -- This is in radians.

---A leaf swings from side to side as it falls.
---@param object Object
---@param dt number
function kinds.leaf.move(object, dt)
  local swing = math.cos(object.y / LEAF_FALL_PER_RADIAN)
  object.x = object.x + kinds.leaf.sway * swing * dt
  object.angle = -LEAF_MAX_TILT * swing
end

---A leaf pays at once.
---@param object Object
---@param value integer
function kinds.leaf.caught(object, value)
  score.bonus(value, object)
end

---A clock slows the wave down for a while.
function kinds.clock.caught()
  state.wave.slowed = kinds.clock.seconds
end

---A heart gives back a life. If no life is missing, it pays points instead.
---@param object Object
---@param value integer
function kinds.heart.caught(object, value)
  if state.lives < tuning.lives then
    state.lives = state.lives + 1
  else
    score.bonus(value, object)
  end
end

return kinds
