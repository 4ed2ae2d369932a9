-- Press perks care which fruit is in the load.
local kinds = require "kinds"
local loads = require "loads"
local maths = require "maths"
local pace = require "pace"
local path = require "path"
local tuning = require "tuning"

---@type table<string, Perk>
local perks = {}

perks.perry = {
  title = "Perry",
  text = "Pears and other green\nfruit are worth much more",
  on = {
    catch = function(catch)
      if loads.has_tag(catch.object.kind, "green") then catch.value = catch.value * tuning.perks.perry.times end
    end,
  },
}

perks.cider = {
  title = "Cider",
  text = "Apples and other red\nfruit are worth 10 more",
  on = {
    catch = function(catch)
      if loads.has_tag(catch.object.kind, "red") then catch.value = catch.value + 10 end
    end,
  },
}

perks.gold_rush = {
  title = "Gold rush",
  text = "More golden fruit,\nand worth more",
  on = {
    rest = function(rest)
      if not maths.chance(tuning.perks.gold_rush.chance) then return end
      local distance = path.clearance() + kinds.golden.radius
      path.beside("golden", rest.x + maths.random_side() * distance, pace.gap() / 2)
    end,
    catch = function(catch)
      if loads.has_tag(catch.object.kind, "gold") then catch.value = catch.value * tuning.perks.gold_rush.times end
    end,
  },
}

perks.medley = {
  title = "Medley",
  text = "+0.6 multiplier for each\nkind of fruit in the load",
  on = {
    appraise = function(appraisal)
      local _, kind_count = loads.count_kinds(appraisal.load)
      appraisal.times = appraisal.times + 0.6 * kind_count
    end,
  },
}

perks.vintage = {
  title = "Vintage",
  text = "+7% for each fruit of the\ncommonest kind in the load",
  rarity = "uncommon",
  on = {
    appraise = function(appraisal)
      local _, _, most = loads.count_kinds(appraisal.load)
      appraisal.factor = appraisal.factor * (1 + 0.07 * most)
    end,
  },
}

perks.compost = {
  title = "Compost",
  text = "Each gold fruit caught adds\n+0.1 multiplier, for good",
  rarity = "uncommon",
  memory = { times = 1 },
  status = function(memory) return ("+%g multiplier"):format(memory.times) end,
  on = {
    appraise = function(appraisal, memory)
      appraisal.times = appraisal.times + memory.times
    end,
    catch = function(catch, memory)
      if not loads.has_tag(catch.object.kind, "gold") then return end
      memory.times = memory.times + 0.1
      return true
    end,
  },
}

perks.midas = {
  title = "Midas",
  text = "One fruit in five turns to gold,\nbut the basket is slower",
  rarity = "rare",
  on = {
    path_plan = function(drop)
      if drop.on_path and maths.chance(1 / 5) then drop.kind = "golden" end
    end,
    measure = function(basket)
      basket.speed = basket.speed * 0.9
    end,
  },
}

return perks
