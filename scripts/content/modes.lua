-- The ways to play. The title screen lists them, and the first is the default.
local tuning = require "tuning"

local modes = {}

---@class Mode: DeclaredMode
---@field waves? integer|"all" how many there are; without it they never end
---@field lessons? boolean the first wave teaches the controls

local FIELDS = { "name", "title", "about", "daily", "waves", "lessons" }

---@type table<string, Mode>
local by_name = {}

---@param mode Mode
function modes.add(mode)
  game.declare { modes = { mode } }
  by_name[mode.name] = mode
  for field in pairs(mode) do
    game.expect { what = "field of a mode", name = field, among = FIELDS }
  end
end

---@return Mode
function modes.current()
  return by_name[game.mode] or { name = game.mode } -- its mod is off, or it was declared to the host alone
end

---@return integer? number nil if the waves never end
function modes.last_wave()
  local waves = modes.current().waves
  if waves == "all" then return #tuning.waves end
  return waves --[[@as integer?]]
end

modes.add { name = "harvest", title = "Harvest", about = "Six waves, from dusk to dark", waves = "all", lessons = true }
modes.add { name = "endless", title = "Endless", about = "Ever faster, until the burrs get you", lessons = true }
modes.add {
  name = "daily", title = "Daily", about = "Today's harvest, the same for everyone",
  waves = "all", lessons = true, daily = true,
}

return modes
