-- The kinds of object, by name. Add one, and a pattern or a perk can drop it.
-- Their numbers are in the tuning; this adds what the odd ones do.
local score = require "score"
local tuning = require "tuning"

---Fruit is carried and a hazard hurts. A gift takes no room, and no lid keeps it out.
---@class Kind
---@field role "fruit"|"hazard"|"gift"
---@field radius number
---@field value? number
---@field fall? number times the wave's speed
---@field sprite? string if it is not the kind's name
---@field color? Color tints the sprite
---@field scale? number of the sprite
---@field sound? string played when it is caught
---@field move? fun(object: Object, dt: number) on top of falling
---@field caught? fun(object: Object, value: integer)
---@field [string] any

---@type table<string, Kind>
local kinds = tuning.kinds

function kinds.leaf.move(object, dt)
  local swing = math.cos(object.y / 70)
  object.x = object.x + kinds.leaf.sway * swing * dt
  object.angle = -0.7 * swing
end

function kinds.leaf.caught(object, value)
  score.bonus(value, object)
end

function kinds.clock.caught()
  state.wave.slowed = kinds.clock.seconds
end

function kinds.heart.caught(object, value)
  if state.lives < tuning.lives then
    state.lives = state.lives + 1
  else
    score.bonus(value, object)
  end
end

return kinds
