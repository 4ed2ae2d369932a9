-- Tower perks pay for a tall heap, or help to carry one.
local bank = require "bank"
local score = require "score"
local tuning = require "tuning"

---@type table<string, Perk>
local perks = {}

perks.deep = {
  title = "Deep basket",
  text = "Holds 4 more fruit\nbefore they make a heap",
  on = {
    measure = function(basket)
      basket.capacity = basket.capacity + tuning.perks.deep.capacity
    end,
  },
}

perks.ballast = {
  title = "Ballast",
  text = "The heap sways\na third less",
  on = {
    measure = function(basket)
      basket.heap.sway = basket.heap.sway * 2 / 3
    end,
  },
}

perks.steeple = {
  title = "Steeple",
  text = "+0.6 multiplier for each\nfruit in the heap",
  on = {
    appraise = function(appraisal)
      appraisal.times = appraisal.times + 0.6 * appraisal.heap
    end,
  },
}

perks.funnel = {
  title = "Funnel",
  text = "Pours twice as fast, and\neach heap pays ×1.25",
  on = {
    measure = function(basket)
      basket.heap.pour_speed = basket.heap.pour_speed * 2
    end,
    appraise = function(appraisal)
      if appraisal.heap > 0 then appraisal.factor = appraisal.factor * 1.25 end
    end,
  },
}

perks.safety_net = {
  title = "Safety net",
  text = "A heap that topples\nstill pays three quarters",
  rarity = "uncommon",
  on = {
    heap_topple = function()
      score.bonus(math.floor(bank.worth() * 3 / 4), state.basket)
      return true
    end,
  },
}

perks.skyline = {
  title = "Skyline",
  text = "×2 for a load\nof 16 or more",
  rarity = "uncommon",
  on = {
    appraise = function(appraisal)
      if #appraisal.load >= 16 then appraisal.factor = appraisal.factor * 2 end
    end,
  },
}

perks.mason = {
  title = "Mason",
  text = "Each bank of 14 or more adds\n+0.5 multiplier, for good",
  rarity = "uncommon",
  memory = { times = 1 },
  status = function(memory) return ("+%g multiplier"):format(memory.times) end,
  on = {
    appraise = function(appraisal, memory)
      appraisal.times = appraisal.times + memory.times
    end,
    bank = function(banked, memory)
      if banked.load >= 14 then memory.times = memory.times + 0.5 end
    end,
  },
}

perks.tightrope = {
  title = "Tightrope",
  text = "Each heap pays ×1.8,\nbut sways a quarter more",
  rarity = "rare",
  on = {
    measure = function(basket)
      basket.heap.sway = basket.heap.sway * 1.25
    end,
    appraise = function(appraisal)
      if appraisal.heap > 0 then appraisal.factor = appraisal.factor * 1.8 end
    end,
  },
}

return perks
