-- This file puts the whole picture together. The files in this folder read `state`, and never change it.
-- A list of items skips false and nil, so `condition and item` draws the item only when the condition holds.
local basket_view = require "view.basket"
local draft_view = require "view.draft"
local effects = require "effects"
local events = require "events"
local hud = require "view.hud"
local orchard = require "view.orchard"
local page_view = require "view.pages"
local palette = require "palette"

local view = {}

local function leaves(swarm)
  return {
    hide_in = "reduced_motion",
    { swarm = swarm, sprite = "fleck", color = palette.breeze, scale = 0.8, fade = effects.FADE_SECONDS },
  }
end

local function particles(swarms)
  local items = { hide_in = "reduced_motion" }
  for sprite, swarm in pairs(swarms) do
    table.insert(items, { swarm = swarm, sprite = sprite, fade = effects.FADE_SECONDS })
  end
  return items
end

---Returns everything to draw, from back to front.
---@return Snapshot
function view.everything()
  -- Mods add their own items to these lists.
  local layers = events.emit("draw", { back = {}, field = {}, hud = {}, notes = {} })
  return {
    orchard.backdrop(),
    layers.back,
    leaves(state.effects.leaves),
    orchard.canopy(),
    state.objects,
    basket_view.items(),
    layers.field,
    particles(state.effects.thrown),
    {
      hide_in = "title",
      #layers.notes > 0 and hud.notes(layers.notes),
      state.draft and draft_view.items(),
      state.effects.figures,
      page_view.items(),
      hud.items(),
      layers.hud,
    },
  }
end

return view
