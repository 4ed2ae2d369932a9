-- Streak perks help to catch everything, and pay for doing so.
local bank = require "bank"
local maths = require "maths"
local objects = require "objects"
local path = require "path"
local players = require "players"
local tuning = require "tuning"

---@type table<string, Perk>
local perks = {}

local function draw_in_fruit(dt)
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
end

perks.magnet = {
  title = "Magnet",
  text = "Fruit near the basket\nis drawn in",
  on = {
    step = function(dt)
      players.for_each(draw_in_fruit, dt)
    end,
  },
}

perks.wide = {
  title = "Wide basket",
  text = "Catches more,\nbut moves slower",
  on = {
    measure = function(basket)
      basket.width = basket.width * tuning.perks.wide.width
      basket.speed = basket.speed * tuning.perks.wide.speed
    end,
  },
}

perks.tailwind = {
  title = "Tailwind",
  text = "A faster basket, and more leaves,\nwhich get your multiplier",
  on = {
    measure = function(basket)
      basket.speed = basket.speed * tuning.perks.tailwind.speed
    end,
    rest = function(rest)
      if maths.chance(tuning.perks.tailwind.leaf_chance) then path.anywhere("leaf", rest.x) end
    end,
    catch = function(catch)
      if catch.object.kind ~= "leaf" then return end
      catch.value = catch.value * tuning.perks.tailwind.times * bank.multiplier()
    end,
  },
}

perks.clover = {
  title = "Lucky clover",
  text = "A miss only dents\nthe streak",
  on = {
    miss = function(miss)
      miss.streak = math.floor(state.streak * tuning.perks.clover.kept)
      return true
    end,
  },
}

perks.rhythm = {
  title = "Rhythm",
  text = "+1 multiplier for each 5\nof the streak, up to +6",
  on = {
    appraise = function(appraisal)
      appraisal.times = appraisal.times + math.min(math.floor(state.streak / 5), 6)
    end,
  },
}

perks.clean_sweep = {
  title = "Clean sweep",
  text = "×1.5 if the whole load was\ncaught without a miss",
  rarity = "uncommon",
  on = {
    appraise = function(appraisal)
      if state.streak >= #appraisal.load then appraisal.factor = appraisal.factor * 1.5 end
    end,
  },
}

perks.old_hand = {
  title = "Old hand",
  text = "Each 15 in a row makes fruit\nworth 1 more, for good",
  rarity = "uncommon",
  memory = { value = 3 },
  status = function(memory) return ("+%d a fruit"):format(memory.value) end,
  on = {
    catch = function(catch, memory)
      if not objects.has_role(catch.object, "fruit") then return end
      catch.value = catch.value + memory.value
      -- The streak does not count this catch yet.
      if (state.streak + 1) % 15 == 0 then memory.value = memory.value + 1 end
    end,
  },
}

perks.glass = {
  title = "Glass basket",
  text = "×1.6, but each miss breaks\nthe top fruit of the load",
  rarity = "rare",
  on = {
    appraise = function(appraisal)
      appraisal.factor = appraisal.factor * 1.6
    end,
    miss = function()
      return table.remove(state.basket.load) ~= nil
    end,
  },
}

return perks
