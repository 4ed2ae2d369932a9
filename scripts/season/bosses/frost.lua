-- The frost turns the ground to ice, so the basket slides. Later its breath brings icicles down.
local path = require "path"

local ICICLE_SPACING = 130

local function phase(says, slide_seconds, icicles)
  return {
    says = says,
    every = icicles > 0 and 4 or nil,
    on = {
      measure = function(basket)
        basket.slide_seconds = math.max(basket.slide_seconds, slide_seconds)
      end,
      boss_strike = function()
        for i = 1, icicles do
          local side = i % 2 == 0 and 1 or -1
          path.beside("season_icicle", path.x() + side * (path.clearance() + math.ceil(i / 2) * ICICLE_SPACING))
        end
      end,
    },
  }
end

---@type Boss
return {
  act = 3,
  title = "The Frost",
  text = "Turns the ground to ice,\nso that you slide",
  icon = "season_frost_icon",
  look = require "view.bosses.frost",
  music = "season_boss",
  warn_sound = "season_frost_warn",
  strike_sound = "season_frost_strike",
  -- A sliding basket is late and overshoots, so the path asks less of it, and hazards keep further off.
  wave = { reach = 0.6, room = 90 },
  phases = {
    phase("Let go early, and slide to the fruit", 0.08, 0),
    phase("The ice thickens", 0.11, 4),
    phase("Midwinter", 0.14, 6),
  },
}
