-- The perks, by name. Add one, and the draft offers it. Once picked, it hears the events in its `on`.
local bank = require "bank"
local events = require "events"
local kinds = require "kinds"
local maths = require "maths"
local pace = require "pace"
local path = require "path"
local score = require "score"
local tuning = require "tuning"

---@class Perk
---@field title? string
---@field text? string two short lines
---@field icon? string a sprite
---@field on? Listeners

---@type table<string, Perk>
local perks = {}

local function has_role(object, role)
  return kinds[object.kind] and kinds[object.kind].role == role
end

perks.magnet = {
  title = "Magnet", text = "Fruit near the basket\nis drawn in", icon = "perk_magnet",
  on = { step = function(dt)
    local numbers, basket = tuning.perks.magnet, state.basket
    for _, object in ipairs(state.objects) do
      local above, apart = basket.y - object.y, basket.x - object.x
      local outside = math.abs(apart) - basket.width / 2
      local is_near = above > 0 and above < numbers.height and outside > 0 and outside < numbers.range
      if is_near and not has_role(object, "hazard") then
        object.x = object.x + maths.clamp(apart, -numbers.pull * dt, numbers.pull * dt)
      end
    end
  end },
}

perks.wide = {
  title = "Wide basket", text = "Catches more,\nbut moves slower", icon = "perk_wide",
  on = { measure = function(basket)
    basket.width = basket.width * tuning.perks.wide.width
    basket.speed = basket.speed * tuning.perks.wide.speed
  end },
}

perks.deep = {
  title = "Deep basket", text = "Holds more, for a\nhigher multiplier", icon = "perk_deep",
  on = { measure = function(basket) basket.capacity = basket.capacity + tuning.perks.deep.capacity end },
}

perks.gilded = {
  title = "Gilded lid", text = "Banking turns the burrs\nnear you to gold", icon = "perk_gilded",
  on = { bank = function(banked)
    local numbers, basket = tuning.perks.gilded, state.basket
    for _, object in ipairs(state.objects) do
      local is_near = (object.x - basket.x) ^ 2 + (object.y - basket.y) ^ 2 < numbers.range ^ 2
      if is_near and has_role(object, "hazard") and not object.gone then
        object.gone = true
        score.bonus(numbers.points * banked.times, object)
      end
    end
  end },
}

perks.daredevil = {
  title = "Daredevil", text = "Points for each burr\nthat just misses you", icon = "perk_daredevil",
  on = { pass = function(pass)
    local numbers = tuning.perks.daredevil
    if pass.distance < numbers.range then score.bonus(numbers.points * bank.multiplier(), pass.object) end
  end },
}

perks.trapdoor = {
  title = "Trapdoor", text = "The lid lets fruit in,\nand is ready sooner", icon = "perk_trapdoor",
  on = {
    deflect = function(deflect) deflect.blocked = deflect.blocked and not has_role(deflect.object, "fruit") end,
    step = function(dt) state.basket.recharge = math.max(state.basket.recharge - dt, state.basket.shut) end,
  },
}

perks.perry = {
  title = "Perry", text = "Pears are worth\nmuch more", icon = "perk_perry",
  on = { catch = function(catch)
    if catch.object.kind == "pear" then catch.value = catch.value * tuning.perks.perry.times end
  end },
}

perks.tailwind = {
  title = "Tailwind", text = "A faster basket, and\nmore and richer leaves", icon = "perk_tailwind",
  on = {
    measure = function(basket) basket.speed = basket.speed * tuning.perks.tailwind.speed end,
    rest = function(point)
      if maths.chance(tuning.perks.tailwind.leaf_chance) then path.anywhere("leaf", point.x) end
    end,
    catch = function(catch)
      if catch.object.kind == "leaf" then catch.value = catch.value * tuning.perks.tailwind.times end
    end,
  },
}

perks.clover = {
  title = "Lucky clover", text = "A miss only dents\nthe streak", icon = "perk_clover",
  on = { miss = function(miss) miss.streak = math.floor(state.streak * tuning.perks.clover.kept) end },
}

perks.weave = {
  title = "Thick weave", text = "A hit spills nothing,\nand you are safe for longer", icon = "perk_weave",
  on = { hit = function(hit)
    hit.spills = false
    hit.safe_seconds = hit.safe_seconds * tuning.perks.weave.safety
  end },
}

perks.gold_rush = {
  title = "Gold rush", text = "More golden fruit,\nand worth more", icon = "perk_gold_rush",
  on = {
    rest = function(point)
      if not maths.chance(tuning.perks.gold_rush.chance) then return end
      local side = maths.chance(0.5) and -1 or 1
      path.beside("golden", point.x + side * (path.clearance() + kinds.golden.radius), pace.gap() / 2)
    end,
    catch = function(catch)
      if catch.object.kind == "golden" then catch.value = catch.value * tuning.perks.gold_rush.times end
    end,
  },
}

events.on_all(function(name, event)
  local owned = state.perks or {} -- a mod may emit an event of its own as it loads
  for i = 1, #owned do
    local perk = perks[owned[i]] -- nil if it has gone, with an edit or with its mod
    local listener = perk and perk.on and perk.on[name]
    if listener then listener(event) end
  end
end)

return perks
