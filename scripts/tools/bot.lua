-- A bot that has only the player's controls, and sees only what is falling. It changes nothing.
local basket = require "basket"
local kinds = require "kinds"
local pace = require "pace"
local perks = require "perks"
local tuning = require "tuning"

local bot = {}

local SPARE = 14 -- the distance that it allows for error
local DODGE_SECONDS, READING_SECONDS, LOOKAHEAD_SECONDS = 0.2, 1.5, 3

-- Mods load after this, so their perks are not in it.
local IS_FAMILIAR = {}
for name in pairs(perks) do
  IS_FAMILIAR[name] = true
end

-- Returns where and in how many seconds an object will meet the rim.
local function landing(object, speed)
  local kind = kinds[object.kind]
  return kind.move and object.x or object.bound_for, (state.basket.y - object.y) / (speed * (kind.fall or 1))
end

local function next_on_path()
  local objects, rim = state.objects, state.basket.y
  for i = 1, #objects do
    if objects[i].on_path and objects[i].y < rim and kinds[objects[i].kind] then return objects[i] end
  end
end

-- Returns the landing place of a hazard that comes down within a stretch, and within a time.
local function hazard_between(left, right, seconds, speed)
  local objects, rim, reach = state.objects, state.basket.y, state.basket.width / 2 + SPARE
  for i = 1, #objects do
    local object = objects[i]
    local kind = kinds[object.kind]
    if kind and kind.role == "hazard" and object.y < rim then
      local x, due = landing(object, speed)
      if due < seconds and x > left - reach and x < right + reach then return x end
    end
  end
end

-- Returns the soonest prize that leaves time, and a safe way, to get to the goal; or else the goal.
local function detour(goal_x, goal_due, speed)
  local self, objects = state.basket, state.objects
  local dash, reach = self.speed * tuning.basket.dash, self.width / 2 - SPARE
  local best_x, best_due = goal_x, goal_due
  for i = 1, #objects do
    local object = objects[i]
    local kind = kinds[object.kind]
    if kind and not object.on_path and kind.role ~= "hazard" and object.y < self.y then
      local x, due = landing(object, speed)
      if due < best_due and math.abs(x - self.x) - reach < dash * due
        and math.abs(x - goal_x) - reach < dash * (goal_due - due)
        and not hazard_between(math.min(self.x, x, goal_x), math.max(self.x, x, goal_x), goal_due, speed) then
        best_x, best_due = x, due
      end
    end
  end
  return best_x, best_due
end

---@return number x where the basket should be next
---@return number due in how many seconds
function bot.aim()
  local speed, fruit = pace.fall_speed(), next_on_path()
  local x, due = state.basket.x, LOOKAHEAD_SECONDS
  if fruit then x, due = landing(fruit, speed) end
  return detour(x, due, speed)
end

-- It goes for a mod's perk, so that watching it, or `windfall check`, tries that out.
local function pick(draft)
  for i, name in ipairs(draft.offers) do
    if not IS_FAMILIAR[name] and IS_FAMILIAR[draft.offers[draft.marked]] then
      return { x = draft.pushed == 0 and i - draft.marked or 0 }
    end
  end
  return { pressed = { primary = draft.age > READING_SECONDS } }
end

---@return BotInput
function bot.play()
  if state.draft then return pick(state.draft) end

  local self, x, due = state.basket, bot.aim()
  local threat = hazard_between(self.x, self.x, DODGE_SECONDS, pace.fall_speed())
  if threat then x, due = threat + (self.x < threat and -self.width or self.width), 0 end
  local distance = x - self.x
  return {
    x = distance / (2 * SPARE),
    held = { secondary = math.abs(distance) > self.speed * due + SPARE },
    pressed = { primary = basket.is_full() or threat ~= nil },
  }
end

return bot
