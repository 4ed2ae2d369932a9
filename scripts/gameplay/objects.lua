-- Objects are the things that fall. This file moves them, and decides what happens at the basket and the ground.
local events = require "events"
local kinds = require "kinds"
local look = require "look"
local pace = require "pace"
local players = require "players"
local score = require "score"
local tuning = require "tuning"

local objects = {}

---An object is also an item that can be drawn, so `state.objects` goes into the picture as it is.
---@class Object: Moving, Item
---@field kind string The name of its kind.
---@field sprite string
---@field slant number How far it goes sideways for each unit that it falls.
---@field bound_for number The x at which it will reach the rim, unless something moves it.
---@field spin number Radians a second.
---@field on_path? boolean If true, missing it ends the streak.
---@field gone? boolean Set this to remove the object.
---@field [string] any

---@class (partial) State
---@field objects Object[] They are in the order in which they dropped.

---Removes every object.
function objects.init()
  state.objects = {}
end

---Removes the objects whose kind no longer exists, after an edit or after a mod was switched off.
function objects.forget_lost_kinds()
  for i = #state.objects, 1, -1 do
    if not kinds[state.objects[i].kind] then table.remove(state.objects, i) end
  end
end

---Tells whether an object's kind exists and has that role.
---@param object Object
---@param role "fruit"|"hazard"|"gift"
---@return boolean
function objects.has_role(object, role)
  local kind = kinds[object.kind]
  return kind ~= nil and kind.role == role
end

---Drops an object at once, without checking that the player can catch or avoid it.
---Every field of `drop` is copied to the object, so you can add your own.
---@param drop { kind: string, x: number, y?: number, slant?: number, on_path?: boolean, [string]: any }
---@return Object
function objects.drop(drop)
  if not kinds[drop.kind] then
    error(game.expect { what = "kind of object", name = drop.kind, among = kinds }, 2)
  end
  local x = drop.x
  local y = drop.y or tuning.fall.start_y
  local slant = drop.slant or 0
  local object = {
    y = y,
    angle = 0,
    slant = slant,
    bound_for = x + slant * (tuning.basket.rim_y - y),
    spin = tuning.fall.spin * math.sin(x), -- The sine varies the spin without using a random number.
    -- These match the current values, so the object does not seem to slide in from somewhere else.
    prev_x = x,
    prev_y = y,
    prev_angle = 0,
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
  local value = kind.value or 0
  if is_fruit then value = value + score.streak_bonus() end

  local event = events.emit("catch", { object = object, value = value })
  value = math.floor(event.value)
  if is_fruit then
    table.insert(state.basket.load, { kind = object.kind, value = value })
    score.extend_streak()
  end
  if kind.caught then kind.caught(object, value) end
end

-- Removes an object that was not caught. Only a fruit on the path affects the streak.
local function lose(object)
  object.gone = true
  if object.on_path then
    local miss = events.emit("miss", { object = object, streak = 0 })
    state.streak = miss.streak
  end
end

---Hurts the player as a hazard does, even if the lid is shut. It does nothing while the basket is still safe.
---@param object table The cause, which the `hit` event passes on.
function objects.hurt(object)
  if state.basket.safe > 0 then return end

  local hit = events.emit("hit", {
    object = object,
    lives = 1,
    spills = true,
    safe_seconds = tuning.basket.safe_seconds,
  })
  state.lives = state.lives - hit.lives
  state.basket.safe = hit.safe_seconds
  -- Two players share their lives, so one blow must not take a life from each.
  if state.other_basket then state.other_basket.safe = math.max(state.other_basket.safe, hit.safe_seconds) end
  if hit.spills then
    state.basket.load = {}
    state.basket.heap.poured = nil
  end

  -- Clearing the hazards gives the player time to recover.
  for _, other in ipairs(state.objects) do
    if objects.has_role(other, "hazard") then other.gone = true end
  end
end

local function is_blocked_by_lid(object, kind)
  if state.basket.shut <= 0 or kind.role == "gift" then return false end
  local deflect = events.emit("deflect", { object = object, blocked = true })
  return deflect.blocked
end

-- Handles an object that falls past the height of the rim, at `distance` from the nearest basket's centre.
local function reach_rim(object, kind, distance)
  local is_hazard = kind.role == "hazard"
  local outside_rim = distance - state.basket.width / 2
  -- Close calls favour the player. A hazard's centre must be over the basket, but anything else need only touch it.
  local allowance = is_hazard and 0 or kind.radius

  if outside_rim > allowance then
    if is_hazard then events.emit("pass", { object = object, distance = outside_rim }) end
  elseif is_blocked_by_lid(object, kind) then
    lose(object)
  elseif is_hazard then
    objects.hurt(object)
  else
    catch(object, kind)
  end
end

local function fall(object, kind, speed, dt)
  object.prev_x = object.x
  object.prev_y = object.y
  object.prev_angle = object.angle

  local distance = speed * (kind.fall or 1) * dt
  object.x = object.x + object.slant * distance
  object.y = object.y + distance
  object.angle = object.angle + object.spin * dt
  if kind.move then kind.move(object, dt) end
end

local function check_collisions(object, kind)
  local basket, distance = players.basket_passed_by(object)
  if basket and state.lives > 0 then players.with_basket(basket, reach_rim, object, kind, distance) end
  if not object.gone and object.y + kind.radius >= tuning.fall.ground_y then lose(object) end
end

---Moves every object, handles its collisions, and removes those that are gone.
---@param dt number Seconds on the wave's clock.
function objects.update(dt)
  local all = state.objects
  local speed = pace.fall_speed()
  local rim_y = state.basket.y
  for i = 1, #all do
    local object = all[i]
    local kind = kinds[object.kind]
    if not kind then
      object.gone = true
    elseif not object.gone then
      fall(object, kind, speed, dt)
      if object.y >= rim_y then check_collisions(object, kind) end
    end
  end

  for i = #all, 1, -1 do
    if all[i].gone then table.remove(all, i) end
  end
end

return objects
