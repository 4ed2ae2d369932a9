-- Things that fall, and what happens when they reach the basket or the ground.
local basket = require "basket"
local events = require "events"
local kinds = require "kinds"
local look = require "look"
local maths = require "maths"
local pace = require "pace"
local score = require "score"
local tuning = require "tuning"

local objects = {}

---An object is also an item that the host can draw, so `state.objects` goes into the snapshot as it is.
---@class Object: Moving, Item
---@field kind string a key of `kinds`
---@field sprite string
---@field slant number how far it goes sideways for each unit that it falls
---@field bound_for number where it will meet the rim, unless something moves it
---@field spin number radians a second
---@field on_path? boolean missing it ends the streak
---@field gone? boolean set this to remove it
---@field [string] any

---@class (partial) State
---@field objects Object[] in the order in which they dropped

function objects.init()
  state.objects = {}
end

---A kind goes with an edit, or with its mod.
function objects.forget_lost_kinds()
  for i = #state.objects, 1, -1 do
    if not kinds[state.objects[i].kind] then table.remove(state.objects, i) end
  end
end

---Drops something at once, fair or not. Any further fields become the object's.
---@param drop { kind: string, x: number, y?: number, slant?: number, on_path?: boolean, [string]: any }
---@return Object
function objects.drop(drop)
  if not kinds[drop.kind] then error(game.expect { what = "kind of object", name = drop.kind, among = kinds }, 2) end
  local x, y, slant = drop.x, drop.y or tuning.fall.start_y, drop.slant or 0
  local object = {
    slant = slant, bound_for = x + slant * (tuning.basket.rim_y - y), spin = tuning.fall.spin * math.sin(x),
    y = y, angle = 0,
    prev_x = x, prev_y = y, prev_angle = 0, -- the same as the current ones, so it does not slide in
  }
  look(object, drop.kind)
  for field, value in pairs(drop) do
    object[field] = value
  end
  table.insert(state.objects, object)
  return events.emit("drop", object)
end

local function catch(object, kind)
  object.gone = true
  local is_fruit = kind.role == "fruit"
  local value = (kind.value or 0) + (is_fruit and score.streak_bonus() or 0)
  value = math.floor(events.emit("catch", { object = object, value = value }).value)
  if is_fruit then
    table.insert(state.basket.load, { kind = object.kind, value = value })
    score.extend_streak()
  end
  if kind.caught then kind.caught(object, value) end
end

local function miss(object)
  if object.on_path then state.streak = events.emit("miss", { object = object, streak = 0 }).streak end
end

---Does what a hazard does, unless the basket is still safe from the last one. It does not mind the lid.
---@param object table what hurts, for the event
function objects.hurt(object)
  if state.basket.safe > 0 then return end
  local hit = events.emit("hit", {
    object = object, lives = 1, spills = true, safe_seconds = tuning.basket.safe_seconds,
  })
  state.lives = state.lives - hit.lives
  state.basket.safe = hit.safe_seconds
  if hit.spills then state.basket.load = {} end
  for _, other in ipairs(state.objects) do
    if kinds[other.kind] and kinds[other.kind].role == "hazard" then other.gone = true end
  end
end

local function is_turned_away(object, kind)
  return state.basket.shut > 0 and kind.role ~= "gift"
    and events.emit("deflect", { object = object, blocked = true }).blocked
end

-- The benefit of the doubt goes to the player: a hazard's centre must be over the basket,
-- and anything else need only graze its rim.
local function reach_rim(object, kind, distance)
  local is_hazard = kind.role == "hazard"
  local outside = distance - state.basket.width / 2
  if outside > (is_hazard and 0 or kind.radius) then
    if is_hazard then events.emit("pass", { object = object, distance = outside }) end
  elseif is_turned_away(object, kind) then
    object.gone = true
    miss(object)
  elseif is_hazard then
    objects.hurt(object)
  elseif kind.role == "gift" or not basket.is_full() then
    catch(object, kind)
  end
end

local function fall(object, kind, speed, dt)
  local distance = speed * (kind.fall or 1) * dt
  local x, y, angle = object.x, object.y, object.angle
  object.prev_x, object.x = x, x + object.slant * distance
  object.prev_y, object.y = y, y + distance
  object.prev_angle, object.angle = angle, angle + object.spin * dt
  if kind.move then kind.move(object, dt) end
end

local function land(object, kind)
  local distance = maths.passing_distance(object, state.basket)
  if distance and state.lives > 0 then reach_rim(object, kind, distance) end
  if not object.gone and object.y + kind.radius >= tuning.fall.ground_y then
    object.gone = true
    miss(object)
  end
end

---@param dt number by the wave's clock
function objects.update(dt)
  local all, speed, rim = state.objects, pace.fall_speed(), state.basket.y
  for i = 1, #all do
    local object = all[i]
    local kind = kinds[object.kind]
    if not kind then
      object.gone = true
    elseif not object.gone then
      fall(object, kind, speed, dt)
      if object.y >= rim then land(object, kind) end
    end
  end
  for i = #all, 1, -1 do
    if all[i].gone then table.remove(all, i) end
  end
end

return objects
