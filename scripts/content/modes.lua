-- Modes are the ways to play. The title screen lists them, and the first is the default.
-- A mod can put another one first, as in `game.declare { default_mode = "season" }`.
local tuning = require "tuning"

local modes = {}

---@class Mode: DeclaredMode
---@field waves? integer|"all" How many waves there are. Without it, they never end, except in a season.
---@field lessons? boolean Whether it teaches the controls to a player who has not been taught them.
---@field season? boolean Whether it has acts, rent and the market.
---@field players? 1|2

local MODE_FIELDS = { "name", "title", "about", "daily", "check_share", "waves", "lessons", "season", "players" }

---@type table<string, Mode>
local by_name = {}

---Adds a mode, or replaces the one with the same name.
---@param mode Mode
function modes.add(mode)
  game.declare { modes = { mode } }
  by_name[mode.name] = mode
  if mode.players and mode.name == game.mode then game.declare { players = mode.players } end
  for field in pairs(mode) do
    game.expect { what = "field of a mode", name = field, among = MODE_FIELDS }
  end
end

---Returns the mode that is being played.
---@return Mode
function modes.current()
  -- A mode is unknown here if its mod has been switched off, or if it was added with `game.declare` alone.
  return by_name[game.mode] or { name = game.mode }
end

---Returns the number of the last wave, or nil if the waves never end.
---@return integer? number
function modes.last_wave()
  local waves = modes.current().waves
  if modes.current().season and type(waves) ~= "number" then return #tuning.season_mode.waves end
  if waves == "all" then return #tuning.waves end
  return waves --[[@as integer?]]
end

modes.add {
  name = "harvest",
  title = "Harvest",
  about = "Six waves, from dusk to dark",
  waves = "all",
  lessons = true,
}

modes.add {
  name = "season",
  title = "Season",
  about = "Twelve waves, rent and bosses",
  season = true,
  lessons = true,
  check_share = 0.5, -- `windfall check` plays less of the modes that have much in common with the first.
}

modes.add {
  name = "together",
  title = "Season for two",
  about = "Two baskets, one rent",
  season = true,
  players = 2,
  lessons = true,
  check_share = 0.3,
}

modes.add {
  name = "endless",
  title = "Endless",
  about = "Ever faster, until the burrs get you",
  lessons = true,
  check_share = 0.1,
}

modes.add {
  name = "daily",
  title = "Daily",
  about = "Today's harvest, the same for everyone",
  waves = "all",
  lessons = true,
  daily = true,
  check_share = 0.1,
}

return modes
