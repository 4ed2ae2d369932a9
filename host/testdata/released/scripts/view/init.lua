-- What the game looks like. A view only reads `state`.
local basket = require "view.basket"
local draft = require "view.draft"
local effects = require "effects"
local events = require "events"
local hud = require "view.hud"
local orchard = require "view.orchard"
local palette = require "palette"

local view = {}

local function leaves(swarm)
  return {
    hide_in = "reduced_motion",
    { swarm = swarm, sprite = "fleck", color = palette.breeze, scale = 0.8, fade = effects.FADE_SECONDS },
  }
end

local function thrown(swarms)
  local items = { hide_in = "reduced_motion" }
  for sprite, swarm in pairs(swarms) do
    table.insert(items, { swarm = swarm, sprite = sprite, fade = effects.FADE_SECONDS })
  end
  return items
end

---@return Snapshot items from back to front
function view.everything()
  local layers = events.emit("draw", { back = {}, field = {}, hud = {}, notes = {} })
  return {
    orchard.backdrop(),
    layers.back,
    leaves(state.effects.leaves),
    orchard.canopy(),
    state.objects,
    basket.items(),
    layers.field,
    thrown(state.effects.thrown),
    {
      hide_in = "title",
      layers.notes[1] and hud.notes(layers.notes),
      state.draft and draft.items(), state.effects.figures, hud.items(), layers.hud,
    },
  }
end

return view
