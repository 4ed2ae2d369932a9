-- Events let perks and mods take part in the game without editing it.
-- The rules emit an event just before something takes effect, and a listener can change how it turns out.
local lists = require "lists"

local events = {}

---The `draw` event has these lists to add items to. They are in order from back to front.
---@class Layers
---@field back Item[] Drawn in front of the landscape.
---@field field Item[] Drawn in front of the basket.
---@field hud Item[] Drawn over everything, and hidden on the title screen.
---@field notes (string|number)[] Lines of text, which the HUD shows one above the other.

---@alias Catch { object: Object, value: number }
---@alias Miss { object: Object, streak: integer } `streak` is what the streak becomes.
---@alias Deflect { object: Object, blocked: boolean }
---@alias Pass { object: Object, distance: number } `distance` is measured from the rim.
---@alias Hit { object: Object, lives: integer, spills: boolean, safe_seconds: number } `lives` is how many it costs.
---@alias Banked { points: integer, load: integer, times: number, full: boolean }
---@alias Toppled { load: integer, side: integer } `side` is -1 for left or 1 for right.
---@alias PerkFired { perk?: string, family?: string, event: string, field?: string, before?: number, after?: number }
---@alias Bonus { points: integer, x: number, y: number }
---@alias Pick { perk: string }

---These are all the events, and what a listener gets from each. A perk's listener gets the perk's memory too.
---@class Listeners
---@field init? fun() A run begins. Set up your part of `state` here.
---@field reloaded? fun() The scripts have changed in the middle of a run.
---@field input? fun(input: Input) A step begins. Change the input to hide a button press from the game.
---@field wave? fun(wave: Wave, memory: table): any A wave begins.
---@field wave_end? fun(wave: Wave, memory: table): any A wave ends.
---@field step? fun(dt: number, memory: table): any Everything has moved, in a step of a wave.
---@field measure? fun(basket: Basket) Change the basket's `width`, `speed` or `capacity` for this step.
---@field rest? fun(rest: PathPoint, memory: table): any The path of fruit has been planned up to a pause for banking.
---@field path_plan? fun(drop: Drop) An object is being planned. Change its `kind`, or set `skip`.
---@field drop? fun(object: Object, memory: table): any An object starts to fall.
---@field catch? fun(catch: Catch, memory: table): any A fruit or a gift is caught.
---@field miss? fun(miss: Miss, memory: table): any A fruit on the path is lost.
---@field deflect? fun(deflect: Deflect, memory: table): any An object meets the shut lid.
---@field pass? fun(pass: Pass, memory: table): any A hazard falls past the basket.
---@field hit? fun(hit: Hit, memory: table): any A hazard hurts the player.
---@field heap_creak? fun(basket: Basket, memory: table): any The heap has swung dangerously far.
---@field heap_pour? fun(basket: Basket, memory: table): any The player has begun to pour the heap out.
---@field heap_topple? fun(toppled: Toppled, memory: table): any The heap falls, and the load is about to be lost.
---@field heap_rescue? fun(fruit: Tumbling, memory: table): any A fruit of a toppled heap is caught again.
---@field appraise? fun(appraisal: Appraisal, memory: table) A load is being valued. Change only the appraisal.
---@field bank? fun(banked: Banked, memory: table): any The load is banked.
---@field bonus? fun(bonus: Bonus, memory: table): any Points are paid without banking.
---@field pick? fun(pick: Pick, memory: table): any A perk has been taken.
---@field perk_fire? fun(fired: PerkFired) A perk has just done something.
---@field feat_done? fun(done: { feat: string }) A feat has been done for the first time.
---@field season_start? fun(season: Season) The basket and the year have been chosen.
---@field season_end? fun(outcome: { has_won: boolean }) The season is decided.
---@field rent_set? fun(bill: { points: number, wave: integer }) A rent is being worked out. Change only `points`.
---@field rent_pay? fun(payment: Payment, memory: table): any The rent has been collected.
---@field order_open? fun(order: OpenOrder) An order has come in.
---@field order_fill? fun(filled: { order: string, points: integer }, memory: table): any The order is met.
---@field order_lapse? fun(order: OpenOrder, memory: table): any An order's time is up.
---@field market_price? fun(price: { points: number }) A price is being worked out. Change `points`, and nothing else.
---@field market_buy? fun(bought: Offer, memory: table): any Something has been bought.
---@field market_sell? fun(sold: Pick, memory: table): any A perk has been sold.
---@field boss_phase? fun(fight: Fight) A boss has appeared, or begun its next phase.
---@field boss_warn? fun(attack: Attack) A boss shows where it will strike.
---@field boss_strike? fun(attack: Attack) It strikes there.
---@field finish? fun(result: Result) The run is over.
---@field draw? fun(layers: Layers) The picture is being made. Add items, and change nothing else.
---@field hitboxes? fun(items: Item[]) The hitbox overlay is being made. Add items, and change nothing else.
---@field [string] fun(event: any) A mod has defined this event.

---This lists the name of every event that has been defined.
---@type string[]
events.NAMES = {}

-- Each event has a list of listeners. Those from `events.on` come first, and `on_count` says how many they are.
local listeners = {}
-- A relay is a listener from `events.on_all`. Calling all of them would slow every step, so each event keeps its own.
local relays = {}
local relays_by_event = {}

---Adds an event of your own, for `events.emit`. Defining it again does no harm.
---@param name string
function events.define(name)
  if listeners[name] then return end
  listeners[name] = { on_count = 0 }
  table.insert(events.NAMES, name)
end

for _, name in ipairs {
  "init", "reloaded", "input", "wave", "wave_end", "step", "measure", "rest", "drop", "pick", "draw", "hitboxes",
  "path_plan", "heap_creak", "heap_pour", "heap_topple", "heap_rescue", "perk_fire", "feat_done",
  "season_start", "season_end", "order_open", "order_lapse", "market_buy", "market_sell",
  "boss_phase", "boss_warn", "boss_strike", "rent_pay",
} do
  events.define(name)
end

-- The rules read only the existing fields of these events, so a field that a listener adds is probably misspelt.
for _, name in ipairs {
  "catch", "miss", "deflect", "pass", "hit", "appraise", "bank", "bonus", "finish",
  "rent_set", "order_fill", "market_price",
} do
  events.define(name)
  listeners[name].has_fixed_fields = true
end

-- Level 3 makes an error point at the line that called `events.on`, `events.after` or `events.emit`.
local function listeners_of(name)
  if listeners[name] then return listeners[name] end
  if name == events then error("write events.on and the like with a dot, and not with a colon", 3) end
  error(game.expect { what = "event", name = name, among = events.NAMES }, 3)
end

-- `events.on` and `events.after` are both made here, so that they share the annotations that an editor completes from.
local function make_subscriber(may_change_event)
  ---@param name string
  ---@param listener function
  ---@overload fun(name: "init"|"reloaded", listener: fun())
  ---@overload fun(name: "wave"|"wave_end", listener: fun(wave: Wave))
  ---@overload fun(name: "input", listener: fun(input: Input))
  ---@overload fun(name: "step", listener: fun(dt: number))
  ---@overload fun(name: "path_plan", listener: fun(drop: Drop))
  ---@overload fun(name: "heap_topple", listener: fun(toppled: Toppled))
  ---@overload fun(name: "heap_rescue", listener: fun(fruit: Tumbling))
  ---@overload fun(name: "appraise", listener: fun(appraisal: Appraisal))
  ---@overload fun(name: "perk_fire", listener: fun(fired: PerkFired))
  ---@overload fun(name: "measure"|"heap_creak"|"heap_pour", listener: fun(basket: Basket))
  ---@overload fun(name: "rest", listener: fun(rest: PathPoint))
  ---@overload fun(name: "drop", listener: fun(object: Object))
  ---@overload fun(name: "catch", listener: fun(catch: Catch))
  ---@overload fun(name: "miss", listener: fun(miss: Miss))
  ---@overload fun(name: "deflect", listener: fun(deflect: Deflect))
  ---@overload fun(name: "pass", listener: fun(pass: Pass))
  ---@overload fun(name: "hit", listener: fun(hit: Hit))
  ---@overload fun(name: "bank", listener: fun(banked: Banked))
  ---@overload fun(name: "bonus", listener: fun(bonus: Bonus))
  ---@overload fun(name: "pick"|"market_sell", listener: fun(pick: Pick))
  ---@overload fun(name: "feat_done", listener: fun(done: { feat: string }))
  ---@overload fun(name: "season_start", listener: fun(season: Season))
  ---@overload fun(name: "season_end", listener: fun(outcome: { has_won: boolean }))
  ---@overload fun(name: "rent_set", listener: fun(bill: { points: number, wave: integer }))
  ---@overload fun(name: "rent_pay", listener: fun(payment: Payment))
  ---@overload fun(name: "order_open"|"order_lapse", listener: fun(order: OpenOrder))
  ---@overload fun(name: "order_fill", listener: fun(filled: { order: string, points: integer }))
  ---@overload fun(name: "market_price", listener: fun(price: { points: number }))
  ---@overload fun(name: "market_buy", listener: fun(bought: Offer))
  ---@overload fun(name: "boss_phase", listener: fun(fight: Fight))
  ---@overload fun(name: "boss_warn"|"boss_strike", listener: fun(attack: Attack))
  ---@overload fun(name: "finish", listener: fun(result: Result))
  ---@overload fun(name: "draw", listener: fun(layers: Layers))
  ---@overload fun(name: "hitboxes", listener: fun(items: Item[]))
  local function subscribe(name, listener)
    local list = listeners_of(name)
    if type(listener) ~= "function" then error("a listener must be a function, not " .. type(listener), 2) end
    if may_change_event then
      list.on_count = list.on_count + 1
      table.insert(list, list.on_count, listener)
    else
      table.insert(list, listener)
    end
  end
  return subscribe
end

---Calls `listener` for each event of that name. The listener may change the event.
events.on = make_subscriber(true)

---Calls `listener` for each event of that name, after the listeners that may change it.
events.after = make_subscriber(false)

---Calls `listener` for every event, before all other listeners. This is how perks and bosses hear events.
---@param listener fun(name: string, event: any)
---@param all_entries? fun(): table<any, { on?: Listeners }> If none of these listens to an event, it is skipped.
function events.on_all(listener, all_entries)
  table.insert(relays, { listener = listener, all_entries = all_entries })
  relays_by_event = {}
end

local function is_heard(name, entries)
  for _, entry in pairs(entries) do
    if entry.on and entry.on[name] then return true end
  end
  return false
end

local function find_relays(name)
  local found = {}
  for _, relay in ipairs(relays) do
    if not relay.all_entries or is_heard(name, relay.all_entries()) then table.insert(found, relay.listener) end
  end
  -- A mod may add entries while it loads or while the run begins, so nothing is kept before the first step.
  if state.perks and game.tick > 0 then relays_by_event[name] = found end
  return found
end

local function forget_lists_without(relay)
  for _, entry in pairs(relay.all_entries()) do
    for name in pairs(entry.on or {}) do
      local kept = relays_by_event[name]
      if kept and lists.count(kept, relay.listener) == 0 then relays_by_event[name] = nil end
    end
  end
end

-- A mod may add a perk in the middle of a run, and hand it to the player. The lists that are still right must stay,
-- because `windfall check` takes a cache that changes for hidden state.
local function forget_stale_lists()
  for _, relay in ipairs(relays) do
    if relay.all_entries then forget_lists_without(relay) end
  end
end
events.after("wave", forget_stale_lists)
events.after("pick", forget_stale_lists)

local function keys_of(event)
  local keys = {}
  for key in pairs(event) do
    keys[key] = true
  end
  return keys
end

local function warn_of_new_fields(name, event, known_fields)
  for field in pairs(event) do
    if not known_fields[field] then
      game.expect { what = "field of the event " .. name, name = field, among = known_fields }
    end
  end
end

---Calls the listeners of an event, and returns the event with their changes.
---@generic T
---@param name string
---@param event? T
---@return T event
function events.emit(name, event)
  local list = listeners[name] or listeners_of(name) -- Events are frequent, so a known name skips the call.
  local known_fields = list.has_fixed_fields and keys_of(event)
  local own_relays = relays_by_event[name] or find_relays(name)
  for i = 1, #own_relays do
    own_relays[i](name, event)
  end
  for i = 1, #list do
    list[i](event)
  end
  if known_fields then warn_of_new_fields(name, event, known_fields) end
  return event
end

return events
