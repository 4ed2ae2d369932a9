-- Trade perks work on orders, the rent and the market, so they are offered only in the season.
local rent = require "season.rent"
local score = require "score"

---@type table<string, Perk>
local perks = {}

perks.contract = {
  title = "Contract",
  text = "Orders pay\ntwice as much",
  on = {
    order_fill = function(filled)
      filled.points = filled.points * 2
      return true
    end,
  },
}

perks.haggler = {
  title = "Haggler",
  text = "Prices are a quarter lower, and\neach load gets +1 multiplier",
  on = {
    market_price = function(price)
      price.points = price.points * 3 / 4
    end,
    appraise = function(appraisal)
      appraisal.times = appraisal.times + 1
    end,
  },
}

perks.piggy_bank = {
  title = "Piggy bank",
  text = "Each wave's end pays 15% of your\npurse, up to a fifth of the rent",
  on = {
    wave_end = function()
      score.bonus(math.floor(math.min(rent.purse() * 0.15, rent.due() / 5)), state.basket)
      return true
    end,
  },
}

perks.nursery = {
  title = "Nursery",
  text = "+1 multiplier, and\n+1 more for each graft",
  on = {
    appraise = function(appraisal)
      appraisal.times = appraisal.times + 1 + #state.season_mode.grafts
    end,
  },
}

perks.regulars = {
  title = "Regulars",
  text = "Each order filled adds +6%\nto every bank, for good",
  rarity = "uncommon",
  memory = { percent = 10 },
  status = function(memory) return ("+%d%%"):format(memory.percent) end,
  on = {
    order_fill = function(_, memory)
      memory.percent = memory.percent + 6
      return true
    end,
    appraise = function(appraisal, memory)
      appraisal.factor = appraisal.factor * (1 + memory.percent / 100)
    end,
  },
}

perks.deadline = {
  title = "Deadline",
  text = "×1.7 while you are\nshort of the rent",
  rarity = "uncommon",
  on = {
    appraise = function(appraisal)
      if rent.purse() < rent.due() then appraisal.factor = appraisal.factor * 1.7 end
    end,
  },
}

perks.mortgage = {
  title = "Mortgage",
  text = "×1.8, but the rent\nis a fifth higher",
  rarity = "rare",
  on = {
    rent_set = function(bill)
      bill.points = bill.points * 1.2
    end,
    appraise = function(appraisal)
      appraisal.factor = appraisal.factor * 1.8
    end,
  },
}

for _, perk in pairs(perks) do
  perk.season_only = true
end

return perks
