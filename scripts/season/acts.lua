-- These are the acts, by name. Where several are meant for one place in the season, one is chosen at random.
local maths = require "maths"

---@class Act
---@field act? integer Which act of the season it can be, from 1 to 3. Without it, it can be any.
---@field title string
---@field music? string
---@field patterns string[] One that is listed twice comes twice as often.
---@field on? Listeners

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
  music = "season_summer",
  patterns = { "stream", "stream", "zigzag", "stairs", "stairs", "fork", "shower" },
  on = growing { { "apple", "season_cherry", 0.12 } },
}

acts.vineyard = {
  act = 2,
  title = "The vineyard in the rain",
  music = "season_autumn",
  patterns = { "stream", "stream", "zigzag", "stairs", "fork", "wall", "gust", "shower" },
  on = growing { { "pear", "season_grapes", 0.4 }, { "apple", "season_fig", 0.25 }, { "burr", "season_wasp", 0.25 } },
}

acts.high_farm = {
  act = 3,
  title = "The high farm in the snow",
  music = "season_winter",
  patterns = { "stream", "zigzag", "stairs", "stairs", "fork", "wall", "gust", "shower" },
  on = growing { { "pear", "season_medlar", 0.5 }, { "apple", "season_quince", 0.2 }, { "burr", "season_icicle", 0.5 } },
}

return acts
