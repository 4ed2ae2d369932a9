-- What the game looks like. A view only reads `state`.
local basket = require "view.basket"
local draft = require "view.draft"
local events = require "events"
local hud = require "view.hud"
local orchard = require "view.orchard"

local view = {}

---@return Snapshot items from back to front
function view.everything()
  local effects, layers = state.effects, events.emit("draw", { back = {}, field = {}, hud = {}, notes = {} })
  return {
    orchard.backdrop(),
    layers.back,
    { hide_in = "reduced_motion", effects.breeze },
    orchard.canopy(),
    state.objects,
    basket.items(),
    layers.field,
    { hide_in = "reduced_motion", effects.flecks },
    {
      hide_in = "title",
      layers.notes[1] and hud.notes(layers.notes),
      state.draft and draft.items(), effects.figures, hud.items(), layers.hud,
    },
  }
end

return view
