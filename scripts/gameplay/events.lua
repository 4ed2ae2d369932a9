-- Named events. The rules announce what is about to happen, and perks and mods may change it.
local events = {}

---@class Layers lists to add items to, from back to front
---@field back Item[] in front of the land
---@field field Item[] in front of the basket
---@field hud Item[] hidden behind the title
---@field notes (string|number)[] lines of text, which the HUD stacks up

---@alias Catch { object: Object, value: number }
---@alias Miss { object: Object, streak: integer } `streak` is what the streak becomes
---@alias Deflect { object: Object, blocked: boolean }
---@alias Pass { object: Object, distance: number } from the rim
---@alias Hit { object: Object, lives: integer, spills: boolean, safe_seconds: number } `lives` is how many it costs
---@alias Banked { points: integer, load: integer, times: integer, full: boolean }
---@alias Bonus { points: integer, x: number, y: number }
---@alias Pick { perk: string }

---@class Listeners
---@field init? fun() a run begins: make your part of `state`
---@field reloaded? fun() the scripts have changed under a run
---@field input? fun(input: Input) each step, before anything reads it: change it to take a button
---@field wave? fun(wave: Wave) it begins
---@field wave_end? fun(wave: Wave)
---@field step? fun(dt: number) a step of a wave
---@field measure? fun(basket: Basket) change its `width`, `speed` or `capacity` for this step
---@field rest? fun(rest: PathPoint) the path has been laid up to a gap for banking
---@field drop? fun(object: Object) it leaves the branch
---@field catch? fun(catch: Catch)
---@field miss? fun(miss: Miss) a fruit of the path is lost
---@field deflect? fun(deflect: Deflect) something meets the shut lid
---@field pass? fun(pass: Pass) a hazard falls past
---@field hit? fun(hit: Hit)
---@field bank? fun(banked: Banked)
---@field bonus? fun(bonus: Bonus) points that are paid at once
---@field pick? fun(pick: Pick) a perk has been taken
---@field finish? fun(result: Result) the run is over
---@field draw? fun(layers: Layers) the picture is made; change nothing else
---@field hitboxes? fun(items: Item[]) likewise, for the overlay
---@field [string] fun(event: any) one that a mod has defined

events.NAMES = {}

local listeners, listeners_to_all = {}, {}

---Adds an event of your own, for `events.emit`. It may be defined more than once.
---@param name string
function events.define(name)
  if listeners[name] then return end
  listeners[name] = { changers = 0 }
  table.insert(events.NAMES, name)
end

for name in ("init reloaded input wave wave_end step measure rest drop pick draw hitboxes"):gmatch("%S+") do
  events.define(name)
end

-- These are made for the occasion, so a field that a listener adds to one is a slip.
for name in ("catch miss deflect pass hit bank bonus finish"):gmatch("%S+") do
  events.define(name)
  listeners[name].is_closed = true
end

local function listeners_of(name)
  if name == events then error("write events.on and the like with a dot, and not with a colon", 3) end
  return listeners[name] or error(game.expect { what = "event", name = name, among = events.NAMES }, 3)
end

local function listen(may_change)
  ---@param name string
  ---@param listener function
  ---@overload fun(name: "init"|"reloaded", listener: fun())
  ---@overload fun(name: "wave"|"wave_end", listener: fun(wave: Wave))
  ---@overload fun(name: "input", listener: fun(input: Input))
  ---@overload fun(name: "step", listener: fun(dt: number))
  ---@overload fun(name: "measure", listener: fun(basket: Basket))
  ---@overload fun(name: "rest", listener: fun(rest: PathPoint))
  ---@overload fun(name: "drop", listener: fun(object: Object))
  ---@overload fun(name: "catch", listener: fun(catch: Catch))
  ---@overload fun(name: "miss", listener: fun(miss: Miss))
  ---@overload fun(name: "deflect", listener: fun(deflect: Deflect))
  ---@overload fun(name: "pass", listener: fun(pass: Pass))
  ---@overload fun(name: "hit", listener: fun(hit: Hit))
  ---@overload fun(name: "bank", listener: fun(banked: Banked))
  ---@overload fun(name: "bonus", listener: fun(bonus: Bonus))
  ---@overload fun(name: "pick", listener: fun(pick: Pick))
  ---@overload fun(name: "finish", listener: fun(result: Result))
  ---@overload fun(name: "draw", listener: fun(layers: Layers))
  ---@overload fun(name: "hitboxes", listener: fun(items: Item[]))
  local function add(name, listener)
    local list = listeners_of(name)
    if type(listener) ~= "function" then error("a listener must be a function, not " .. type(listener), 2) end
    if may_change then list.changers = list.changers + 1 end
    table.insert(list, may_change and list.changers or #list + 1, listener)
  end
  return add
end

---Calls `listener` with each such event, which it may change.
events.on = listen(true)

---Calls `listener` with each such event, once nothing will change it any more.
events.after = listen(false)

---Calls `listener` with every event and its name, before any other.
---@param listener fun(name: string, event: any)
function events.on_all(listener)
  table.insert(listeners_to_all, listener)
end

local function keys_of(event)
  local keys = {}
  for key in pairs(event) do
    keys[key] = true
  end
  return keys
end

local function proofread(name, event, fields)
  for field in pairs(event) do
    if not fields[field] then game.expect { what = "field of the event " .. name, name = field, among = fields } end
  end
end

---@generic T
---@param name string
---@param event? T
---@return T event as the listeners left it
function events.emit(name, event)
  local list = listeners[name] or listeners_of(name)
  local fields = list.is_closed and keys_of(event)
  for i = 1, #listeners_to_all do
    listeners_to_all[i](name, event)
  end
  for i = 1, #list do
    list[i](event)
  end
  if fields then proofread(name, event, fields) end
  return event
end

return events
