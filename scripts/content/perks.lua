-- These are the perks, by name. Add one, and the draft between waves will offer it.
-- Once the player has picked a perk, the functions in its `on` table are called for the events that they name.
local bank = require "bank"
local events = require "events"
local kinds = require "kinds"
local maths = require "maths"
local objects = require "objects"
local pace = require "pace"
local path = require "path"
local score = require "score"
local tuning = require "tuning"

---@class Perk
---@field title? string The name on its card.
---@field text? string Two short lines for its card.
---@field icon? string The name of a sprite.
---@field on? Listeners

---@type table<string, Perk>
local perks = {}

local function multiply_value(catch, kind, times)
  if catch.object.kind == kind then catch.value = catch.value * times end
end

perks.magnet = {
  title = "Magnet",
  text = "Fruit near the basket\nis drawn in",
  icon = "perk_magnet",
  on = {
    step = function(dt)
      local settings = tuning.perks.magnet
      local basket = state.basket
      local max_pull = settings.pull * dt
      for _, object in ipairs(state.objects) do
        local height = basket.y - object.y
        if height > 0 and height < settings.height then
          local to_basket = basket.x - object.x
          local outside_rim = math.abs(to_basket) - basket.width / 2
          local is_in_range = outside_rim > 0 and outside_rim < settings.range
          if is_in_range and not objects.has_role(object, "hazard") then
            object.x = object.x + maths.clamp(to_basket, -max_pull, max_pull)
          end
        end
      end
    end,
  },
}

perks.wide = {
  title = "Wide basket",
  text = "Catches more,\nbut moves slower",
  icon = "perk_wide",
  on = {
    measure = function(basket)
      basket.width = basket.width * tuning.perks.wide.width
      basket.speed = basket.speed * tuning.perks.wide.speed
    end,
  },
}

perks.deep = {
  title = "Deep basket",
  text = "Holds more, for a\nhigher multiplier",
  icon = "perk_deep",
  on = {
    measure = function(basket)
      basket.capacity = basket.capacity + tuning.perks.deep.capacity
    end,
  },
}

perks.gilded = {
  title = "Gilded lid",
  text = "Banking turns the burrs\nnear you to gold",
  icon = "perk_gilded",
  on = {
    bank = function(banked)
      local settings = tuning.perks.gilded
      local basket = state.basket
      for _, object in ipairs(state.objects) do
        local distance_squared = (object.x - basket.x) ^ 2 + (object.y - basket.y) ^ 2
        local is_in_range = distance_squared < settings.range ^ 2
        if is_in_range and objects.has_role(object, "hazard") and not object.gone then
          object.gone = true
          score.bonus(settings.points * banked.times, object)
        end
      end
    end,
  },
}

perks.daredevil = {
  title = "Daredevil",
  text = "Points for each burr\nthat just misses you",
  icon = "perk_daredevil",
  on = {
    pass = function(pass)
      local settings = tuning.perks.daredevil
      if pass.distance < settings.range then
        score.bonus(settings.points * bank.multiplier(), pass.object)
      end
    end,
  },
}

perks.trapdoor = {
  title = "Trapdoor",
  text = "The lid lets fruit in,\nand is ready sooner",
  icon = "perk_trapdoor",
  on = {
    deflect = function(deflect)
      if objects.has_role(deflect.object, "fruit") then deflect.blocked = false end
    end,
    -- The recharge counts down a second time in each step, but it cannot end before the lid opens.
    step = function(dt)
      local basket = state.basket
      basket.recharge = math.max(basket.recharge - dt, basket.shut)
    end,
  },
}

perks.perry = {
  title = "Perry",
  text = "Pears are worth\nmuch more",
  icon = "perk_perry",
  on = {
    catch = function(catch)
      multiply_value(catch, "pear", tuning.perks.perry.times)
    end,
  },
}

perks.tailwind = {
  title = "Tailwind",
  text = "A faster basket, and\nmore and richer leaves",
  icon = "perk_tailwind",
  on = {
    measure = function(basket)
      basket.speed = basket.speed * tuning.perks.tailwind.speed
    end,
    rest = function(rest)
      if maths.chance(tuning.perks.tailwind.leaf_chance) then path.anywhere("leaf", rest.x) end
    end,
    catch = function(catch)
      multiply_value(catch, "leaf", tuning.perks.tailwind.times)
    end,
  },
}

perks.clover = {
  title = "Lucky clover",
  text = "A miss only dents\nthe streak",
  icon = "perk_clover",
  on = {
    miss = function(miss)
      miss.streak = math.floor(state.streak * tuning.perks.clover.kept)
    end,
  },
}

perks.weave = {
  title = "Thick weave",
  text = "A hit spills nothing,\nand you are safe for longer",
  icon = "perk_weave",
  on = {
    hit = function(hit)
      hit.spills = false
      hit.safe_seconds = hit.safe_seconds * tuning.perks.weave.safety
    end,
  },
}

perks.gold_rush = {
  title = "Gold rush",
  text = "More golden fruit,\nand worth more",
  icon = "perk_gold_rush",
  on = {
    rest = function(rest)
      if not maths.chance(tuning.perks.gold_rush.chance) then return end
      local distance = path.clearance() + kinds.golden.radius
      path.beside("golden", rest.x + maths.random_side() * distance, pace.gap() / 2)
    end,
    catch = function(catch)
      multiply_value(catch, "golden", tuning.perks.gold_rush.times)
    end,
  },
}

-- This passes every event on to the perks that the player has, in the order in which they were picked.
events.on_all(function(name, event)
  -- A mod may emit an event while it loads, before there is a `state.perks`.
  local owned = state.perks or {}
  for i = 1, #owned do
    -- A perk is missing if an edit removed it, or if its mod was switched off.
    local perk = perks[owned[i]]
    local listener = perk and perk.on and perk.on[name]
    if listener then listener(event) end
  end
end)

return perks
