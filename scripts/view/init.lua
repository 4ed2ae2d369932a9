-- This file puts the whole picture together. The files in this folder read `state`, and never change it.
-- A list of items skips false and nil, so `condition and item` draws the item only when the condition holds.
-- `game.cached(f, ...)` gives what `f(...)` gives, and skips the work while nothing that `f` reads has changed.
local basket_view = require "view.basket"
local boss_view = require "view.boss"
local draft_view = require "view.draft"
local effects = require "effects"
local events = require "events"
local hud = require "view.hud"
local orchard = require "view.orchard"
local page_view = require "view.pages"
local tumbling_view = require "view.tumbling"
require "view.memo" -- Only mods use this one. Windfall knows its own rules by the modules that they have always loaded.

local view = {}

local function particles(swarms)
  if not next(swarms) then return false end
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
  local is_on_page = state.draft or state.open_page
  boss_view.draw(layers)
  return {
    orchard.backdrop(),
    orchard.weather(),
    layers.back,
    orchard.canopy(),
    particles(state.effects.flying),
    -- The HUD, the heaps and the floating texts come before all that falls, so that they hide none of it.
    not is_on_page and { hide_in = "title", #layers.notes > 0 and hud.notes(layers.notes), hud.items() },
    { shape = "player", items = basket_view.loads() }, -- In a race, the ghost is drawn with what is marked like this.
    { hide_in = "title", state.effects.figures },
    state.objects,
    state.tumbling_fruit[1] and tumbling_view.items(),
    { shape = "player", items = basket_view.items() },
    layers.field,
    particles(state.effects.thrown),
    {
      hide_in = "title",
      state.draft and draft_view.items(),
      page_view.items(),
      is_on_page and hud.page_line(),
      layers.hud,
    },
  }
end

return view
