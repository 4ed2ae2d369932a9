-- The wasp queen's swarm sweeps the whole field, and spoils the fruit in any basket that is open.
local maths = require "maths"
local pace = require "pace"
local path = require "path"

local function spoiling(share_kept)
  return function()
    local basket = state.basket
    if basket.shut > 0 then return end
    for _, fruit in ipairs(basket.load) do
      fruit.value = math.floor(fruit.value * share_kept)
      fruit.is_stung = true
    end
  end
end

local function aim()
  return { side = maths.random_side() }
end

local GUARDS = {
  rest = function(rest)
    path.beside("season_wasp", rest.x + maths.random_side() * (path.clearance() + 40), pace.gap() / 2)
  end,
}

---@type Boss
return {
  act = 2,
  title = "The Wasp Queen",
  text = "Her swarm spoils the fruit\nthat you have not banked",
  icon = "season_wasp_queen_icon",
  look = require "view.bosses.wasp_queen",
  music = "season_boss",
  warn_sound = "season_wasp_warn",
  strike_sound = "season_wasp_strike",
  phases = {
    { says = "Bank before the swarm comes", every = 7, warning_seconds = 2, aim = aim, strike = spoiling(0.6) },
    { says = "She calls her guards", every = 6, warning_seconds = 2, aim = aim, strike = spoiling(0.5), on = GUARDS },
    { says = "The whole nest is out", every = 4.5, warning_seconds = 2,
      aim = aim, strike = spoiling(0.4), on = GUARDS },
  },
}
