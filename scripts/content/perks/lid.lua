-- Lid perks pay for banking often, with no heap.
local objects = require "objects"
local players = require "players"
local score = require "score"
local tuning = require "tuning"

---@type table<string, Perk>
local perks = {}

perks.trapdoor = {
  title = "Trapdoor",
  text = "The lid lets fruit in,\nand is ready sooner",
  on = {
    deflect = function(deflect)
      if objects.has_role(deflect.object, "fruit") then deflect.blocked = false end
    end,
    -- The recharge counts down a second time in each step, but it cannot end before the lid opens.
    step = function(dt)
      players.for_each(function()
        state.basket.recharge = math.max(state.basket.recharge - dt, state.basket.shut)
      end)
    end,
  },
}

perks.gilded = {
  title = "Gilded lid",
  text = "Banking turns the burrs\nnear you to gold",
  on = {
    bank = function(banked)
      local settings = tuning.perks.gilded
      local basket = state.basket
      for _, object in ipairs(state.objects) do
        local distance_squared = (object.x - basket.x) ^ 2 + (object.y - basket.y) ^ 2
        local is_in_range = distance_squared < settings.range ^ 2
        if is_in_range and objects.has_role(object, "hazard") and not object.gone then
          object.gone = true
          score.bonus(math.floor(settings.points * banked.times), object)
        end
      end
    end,
  },
}

perks.punnet = {
  title = "Punnet",
  text = "+6 multiplier for\na load with no heap",
  on = {
    appraise = function(appraisal)
      if appraisal.heap == 0 then appraisal.times = appraisal.times + 6 end
    end,
  },
}

perks.till = {
  title = "Till",
  text = "Each bank with no heap adds\n+1 to later ones, for good",
  rarity = "uncommon",
  memory = { value = 40 },
  status = function(memory) return ("+%d points"):format(memory.value) end,
  on = {
    appraise = function(appraisal, memory)
      if appraisal.heap == 0 and #appraisal.load > 0 then appraisal.value = appraisal.value + memory.value end
    end,
    bank = function(banked, memory)
      if banked.load <= state.basket.capacity then memory.value = memory.value + 1 end
    end,
  },
}

perks.metronome = {
  title = "Metronome",
  text = "Bank again within 5 s for\n+1 multiplier, up to +6",
  rarity = "uncommon",
  memory = { times = 0, seconds_left = 0 },
  status = function(memory) return ("+%d multiplier"):format(memory.times) end,
  on = {
    appraise = function(appraisal, memory)
      appraisal.times = appraisal.times + memory.times
    end,
    bank = function(_, memory)
      memory.times = math.min(memory.times + 1, 6)
      memory.seconds_left = 5
    end,
    step = function(dt, memory)
      memory.seconds_left = memory.seconds_left - dt
      if memory.seconds_left < 0 then memory.times = 0 end
    end,
  },
}

perks.brim = {
  title = "To the brim",
  text = "×2 for a basket\nthat is exactly full",
  rarity = "uncommon",
  on = {
    appraise = function(appraisal)
      if #appraisal.load == state.basket.capacity then appraisal.factor = appraisal.factor * 2 end
    end,
  },
}

perks.latch = {
  title = "Iron latch",
  text = "×2.2 with no heap,\nbut a heap pays half",
  rarity = "rare",
  on = {
    appraise = function(appraisal)
      appraisal.factor = appraisal.factor * (appraisal.heap == 0 and 2.2 or 0.5)
    end,
  },
}

return perks
