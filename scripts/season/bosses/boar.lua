-- The boar charges the trees. Each blow jolts the heap, and shakes fruit and burrs loose.
local heap = require "heap"
local maths = require "maths"
local pace = require "pace"
local path = require "path"

local LOOSE_APPLES = 3
local BURR_SPACING = 110

-- It runs from one trunk to the other, and back.
local function aim(fight)
  return { side = fight.last_attack and -fight.last_attack.side or 1 }
end

local function jolting(starts)
  return function(attack)
    heap.kick(attack.side * starts)
  end
end

local function shake_loose(burrs)
  return {
    boss_strike = function()
      for i = 1, LOOSE_APPLES do
        path.anywhere("apple", path.x() + maths.random_between(-120, 120), i * pace.gap() / 4)
      end
      for i = 1, burrs do
        local side = i % 2 == 0 and 1 or -1
        path.beside("burr", path.x() + side * (path.clearance() + math.ceil(i / 2) * BURR_SPACING))
      end
    end,
  }
end

---@type Boss
return {
  act = 1,
  title = "The Boar",
  text = "Rams the trees,\nand jolts your heap",
  icon = "season_boar_icon",
  look = require "view.bosses.boar",
  music = "season_boss",
  warn_sound = "season_boar_warn",
  strike_sound = "season_boar_strike",
  phases = {
    { says = "Pour a tall heap before it hits", every = 6, warning_seconds = 1.8,
      aim = aim, strike = jolting(2), on = shake_loose(0) },
    { says = "Now burrs come down too", every = 5, warning_seconds = 1.6,
      aim = aim, strike = jolting(2.5), on = shake_loose(4) },
    { says = "It is furious", every = 3.5, warning_seconds = 1.4,
      aim = aim, strike = jolting(3), on = shake_loose(6) },
  },
}
