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
  scenery = {
    clouds = "season_summer_clouds",
    land = "season_summer_land",
    trunk = "season_summer_trunk",
    ground = "season_summer_ground",
    canopy = "season_summer_canopy",
    weather = { sprite = "season_weather_petal", count = 30, vx = 95, vy = 14, sway = 14, color = "#ffeef0a0" },
    skies = { -- The sun crosses from morning to evening.
      { "#4a7cc0", "#8ab4dc", "#f8dcc0", light = "#fff4ec", sun_x = 210, sun_y = 400, clouds = 0.5 },
      { "#3474c8", "#68ace4", "#c8ecf0", sun_x = 450, sun_y = 215, clouds = 0.5, cloud_color = "#ffffff" },
      { "#3468b4", "#70a8d4", "#ece8c0", light = "#fff8dc", sun_x = 860, sun_y = 250, clouds = 0.5 },
      { "#40549c", "#9890b8", "#ffcc88", light = "#f8d4ac", sun_x = 1060, sun_y = 415, clouds = 0.45 },
    },
  },
}

acts.vineyard = {
  act = 2,
  title = "The vineyard in the rain",
  almanac_text = "Grapes and figs hang here, and the wasps know it",
  music = "season_autumn",
  patterns = { "stream", "stream", "zigzag", "stairs", "fork", "wall", "gust", "shower" },
  on = growing { { "pear", "season_grapes", 0.4 }, { "apple", "season_fig", 0.25 }, { "burr", "season_wasp", 0.25 } },
  scenery = {
    clouds = "season_vineyard_clouds",
    land = "season_vineyard_land",
    trunk = "season_vineyard_trunk",
    ground = "season_vineyard_ground",
    canopy = "season_vineyard_canopy",
    sprig = "season_vineyard_sprig",
    weather = { sprite = "season_weather_rain", count = 90, vx = -230, vy = 900, color = "#dcecf860" },
    skies = { -- A shower closes in, and becomes a storm.
      { "#5c7084", "#94a4a8", "#ecd8a8", sun_x = 400, sun_y = 420, clouds = 0.6, cloud_color = "#94a4b0" },
      { "#4c6074", "#7c9098", "#c0c4b4", light = "#e8ecec", clouds = 0.7, cloud_color = "#788c9c" },
      { "#3c4c64", "#647888", "#b8a494", light = "#ccccd8", clouds = 0.75, cloud_color = "#607088" },
      { "#282c48", "#485870", "#949478", light = "#a4a8c0", clouds = 0.8, cloud_color = "#48506c" },
    },
  },
}

acts.high_farm = {
  act = 3,
  title = "The high farm in the snow",
  almanac_text = "Quinces, medlars and icicles, and the last rent of all",
  music = "season_winter",
  patterns = { "stream", "zigzag", "stairs", "stairs", "fork", "wall", "gust", "shower" },
  on = growing {
    { "pear", "season_medlar", 0.5 }, { "apple", "season_quince", 0.2 }, { "burr", "season_icicle", 0.5 },
  },
  scenery = {
    clouds = "season_high_farm_clouds",
    land = "season_high_farm_land",
    trunk = "season_high_farm_trunk",
    ground = "season_high_farm_ground",
    canopy = "season_high_farm_canopy",
    sprig = "season_high_farm_sprig",
    weather = { sprite = "season_weather_snow", count = 80, vx = 26, vy = 58, sway = 16, color = "#e8f0ffa0" },
    skies = { -- The moon rises, and the northern lights come out.
      { "#1c2454", "#3c4884", "#d890a0", light = "#fff0f8", stars = 0.4, moon_x = 500, moon_y = 385, clouds = 0.1 },
      { "#121a44", "#263470", "#6070b0", stars = 0.8, moon_x = 560, moon_y = 310, cloud_color = "#60f0c0" },
      {
        "#0c1234", "#18285c", "#34588c", light = "#d4e4f4", stars = 1, moon_x = 640, moon_y = 250,
        clouds = 0.45, cloud_color = "#50f0b0",
      },
      {
        "#080a24", "#161c4c", "#403c80", light = "#c0c4ec", stars = 1, moon_x = 720, moon_y = 205,
        clouds = 0.55, cloud_color = "#b070f0",
      },
    },
  },
}

return acts
