-- These are the acts, by name. Where several are meant for one place in the season, one is chosen at random.
local maths = require "maths"

---@class Act
---@field act? integer Which act of the season it can be, from 1 to 3. Without it, it can be any.
---@field title string
---@field almanac_text? string A line about it in the almanac.
---@field music? string
---@field patterns string[] One that is listed twice comes twice as often.
---@field scenery? Scenery Without it, the act is played in the harvest's orchard.
---@field on? Listeners

---How an act's place looks. Each sprite that is left out is the harvest's own, which is named here.
---@class Scenery
---@field skies? Sky[] One for each of the act's waves, and later waves keep the last. The default is `palette.skies`.
---@field clouds? string "clouds". It is white, and the sky tints it.
---@field land? string "hills"
---@field trunk? string "trunk". It stands at the left, and is mirrored at the right.
---@field ground? string "ground"
---@field canopy? string "canopy"
---@field sprig? string "sprig". An object hangs from it before it drops.
---@field weather? Weather Without it, a few leaves blow by.

---A sky is a list of three colours, from the top to the horizon, with any of these fields.
---@class Sky
---@field [integer] Color
---@field light? Color It tints the land.
---@field stars? number The stars' opacity.
---@field sun_x? number
---@field sun_y? number Without it, there is no sun.
---@field moon_x? number
---@field moon_y? number Without it, there is no moon.
---@field clouds? number The clouds' opacity.
---@field cloud_color? Color The default is the horizon's.

---Weather is many copies of a small sprite, which drift by behind everything that falls.
---@class Weather
---@field sprite string
---@field count? integer About how many are in sight. The default is 40.
---@field vx? number Their speed to the right. The default is 0.
---@field vy? number Their speed downwards. The default is 60.
---@field sway? number How far they swing from side to side. The default is 0.
---@field color? Color

---@type table<string, Act>
local acts = {}

-- Returns listeners that make the trees grow other things. Each change is { from, to, chance }.
local function growing(changes)
  return {
    path_plan = function(drop)
      for _, change in ipairs(changes) do
        if drop.kind == change[1] and maths.chance(change[3]) then drop.kind = change[2] end
      end
    end,
  }
end

acts.orchard = {
  act = 1,
  title = "The summer orchard",
  almanac_text = "Long evenings, cherries, and a rent that is still kind",
  music = "season_summer",
  patterns = { "stream", "stream", "zigzag", "stairs", "stairs", "fork", "shower" },
  on = growing { { "apple", "season_cherry", 0.12 } },
}

acts.vineyard = {
  act = 2,
  title = "The vineyard in the rain",
  almanac_text = "Grapes and figs hang here, and the wasps know it",
  music = "season_autumn",
  patterns = { "stream", "stream", "zigzag", "stairs", "fork", "wall", "gust", "shower" },
  on = growing { { "pear", "season_grapes", 0.4 }, { "apple", "season_fig", 0.25 }, { "burr", "season_wasp", 0.25 } },
}

acts.high_farm = {
  act = 3,
  title = "The high farm in the snow",
  almanac_text = "Quinces, medlars and icicles, and the last rent of all",
  music = "season_winter",
  patterns = { "stream", "zigzag", "stairs", "stairs", "fork", "wall", "gust", "shower" },
  on = growing { { "pear", "season_medlar", 0.5 }, { "apple", "season_quince", 0.2 }, { "burr", "season_icicle", 0.5 } },
}

return acts
