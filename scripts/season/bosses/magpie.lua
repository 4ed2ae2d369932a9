-- The magpie swoops on a falling fruit.
-- A basket that is there to catch it loses the top of its load, unless its lid is shut.
local pace = require "pace"

local SWOOP_WIDTH = 190

-- It aims at the highest fruit of the path, and arrives with it.
local function aim()
  for i = #state.objects, 1, -1 do
    local object = state.objects[i]
    if object.on_path then
      return { x = object.bound_for, width = SWOOP_WIDTH, seconds = (state.basket.y - object.y) / pace.fall_speed() }
    end
  end
end

local function stealing(count)
  return function(attack)
    local basket = state.basket
    if basket.shut > 0 then return end
    attack.stolen = attack.stolen or {}
    for _ = 1, math.min(count, #basket.load) do
      table.insert(attack.stolen, table.remove(basket.load).kind)
    end
  end
end

---@type Boss
return {
  act = 1,
  title = "The Magpie",
  text = "Swoops, and steals\nthe top of your load",
  icon = "season_magpie_icon",
  look = require "view.bosses.magpie",
  music = "season_boss",
  warn_sound = "season_magpie_warn",
  strike_sound = "season_magpie_strike",
  phases = {
    { says = "Keep out of its swoop, or shut the lid", every = 4.5, aim = aim, strike = stealing(2) },
    { says = "It grows bolder", every = 3.5, aim = aim, strike = stealing(3) },
    { says = "It wants it all", every = 2.5, aim = aim, strike = stealing(5) },
  },
}
