-- What the game looks like. A view only reads `state`.
local basket = require "view.basket"
local hud = require "view.hud"
local orchard = require "view.orchard"

local view = {}

---@return Snapshot items from back to front
function view.everything()
  return {
    orchard.backdrop(),
    state.objects,
    basket.items(),
    orchard.canopy(),
    state.effects,
    hud.items(),
  }
end

return view
