-- The ways to play. The title screen lists them, and the first is the default.
local tuning = require "tuning"

local modes = {}

---@class Mode: DeclaredMode
---@field waves? integer how many there are; without it they never end

---@type table<string, Mode>
local by_name = {}

---@param mode Mode
function modes.add(mode)
  by_name[mode.name] = mode
  game.declare { modes = { mode } }
end

---@return Mode
function modes.current()
  return by_name[game.mode] or { name = game.mode } -- it was declared to the host alone
end

modes.add { name = "harvest", title = "Harvest", about = "Six waves, from dusk to dark", waves = #tuning.waves }
modes.add { name = "endless", title = "Endless", about = "Ever faster, until the burrs get you" }
modes.add {
  name = "daily", title = "Daily", about = "Today's harvest, the same for everyone",
  waves = #tuning.waves, daily = true,
}

return modes
