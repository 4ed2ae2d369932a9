-- Thorn perks turn danger into points.
local bank = require "bank"
local maths = require "maths"
local pace = require "pace"
local path = require "path"
local score = require "score"
local tuning = require "tuning"

---@type table<string, Perk>
local perks = {}

local NEAR_MISS_DISTANCE = 110

perks.daredevil = {
  title = "Daredevil",
  text = "Points for each burr\nthat just misses you",
  on = {
    pass = function(pass)
      local settings = tuning.perks.daredevil
      if pass.distance >= settings.range then return end
      local _, times = bank.quote()
      score.bonus(math.floor(settings.points * times), pass.object)
      return true
    end,
  },
}

perks.weave = {
  title = "Thick weave",
  text = "A hit doubles your load's value,\nand you are safe for longer",
  on = {
    hit = function(hit)
      hit.spills = false
      for _, fruit in ipairs(state.basket.load) do
        fruit.value = fruit.value * 2
      end
      hit.safe_seconds = hit.safe_seconds * tuning.perks.weave.safety
      return true
    end,
  },
}

local function forget_near_misses(_, memory)
  memory.times = 0
end

perks.close_shave = {
  title = "Close shave",
  text = "Each near miss adds\n+1 multiplier to this load",
  memory = { times = 0 },
  status = function(memory) return ("+%g multiplier"):format(memory.times) end,
  on = {
    pass = function(pass, memory)
      if pass.distance >= NEAR_MISS_DISTANCE then return end
      memory.times = memory.times + 1
      return true
    end,
    appraise = function(appraisal, memory)
      appraisal.times = appraisal.times + memory.times
    end,
    bank = forget_near_misses,
    heap_topple = forget_near_misses,
    hit = function(hit, memory)
      if hit.spills then forget_near_misses(hit, memory) end
    end,
  },
}

perks.prickle_jam = {
  title = "Prickle jam",
  text = "Each burr that falls past adds\n+8 points to the top fruit",
  on = {
    pass = function()
      local top = state.basket.load[#state.basket.load]
      if top then top.value = top.value + 8 end
    end,
  },
}

perks.callus = {
  title = "Callus",
  text = "Each near miss adds +0.5%\nto every bank, for good",
  rarity = "uncommon",
  memory = { percent = 15 },
  status = function(memory) return ("+%g%%"):format(memory.percent) end,
  on = {
    pass = function(pass, memory)
      if pass.distance < NEAR_MISS_DISTANCE then memory.percent = memory.percent + 0.5 end
    end,
    appraise = function(appraisal, memory)
      appraisal.factor = appraisal.factor * (1 + memory.percent / 100)
    end,
  },
}

perks.last_stand = {
  title = "Last stand",
  text = "+60% for each\nlife that is missing",
  rarity = "uncommon",
  on = {
    appraise = function(appraisal)
      appraisal.factor = appraisal.factor * (1 + 0.6 * math.max(tuning.lives - state.lives, 0))
    end,
  },
}

perks.bramble = {
  title = "Bramble",
  text = "×1.6, but two more burrs\nfall after every fourth fruit",
  rarity = "rare",
  on = {
    rest = function(rest)
      for side = -1, 1, 2 do
        path.beside("burr", rest.x + side * (path.clearance() + maths.random_between(1, 60)), pace.gap() / 2)
      end
    end,
    appraise = function(appraisal)
      appraisal.factor = appraisal.factor * 1.6
    end,
  },
}

return perks
