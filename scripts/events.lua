-- Named events. The rules announce what is about to happen, and perks and mods may change it.
local events = {}

---@alias EventName
---| "step" # dt: a step of a wave
---| "measure" # Basket: change its `width`, `speed` or `capacity` for this step
---| "wave" # Wave: it begins
---| "rest" # PathPoint: the path has been laid up to a gap for banking
---| "drop" # Object: it leaves the branch
---| "catch" # { object, value }
---| "miss" # { object, streak }: `streak` is what the streak becomes
---| "deflect" # { object, blocked }: it meets the shut lid
---| "pass" # { object, distance }: a hazard falls past, that far from the rim
---| "hit" # { object, lives, spills, safe_seconds }: `lives` is how many it costs
---| "bank" # { points, load, times, full }
---| "bonus" # { points, x, y }: paid at once

---@type EventName[]
events.NAMES = { "step", "measure", "wave", "rest", "drop", "catch", "miss", "deflect", "pass", "hit", "bank", "bonus" }

local listeners = {}
for _, name in ipairs(events.NAMES) do
  listeners[name] = { changers = 0 }
end

local function listeners_of(name)
  return listeners[name] or error(("there is no event called %q"):format(tostring(name)), 3)
end

---Calls `listener` with each such event, which it may change.
---@param name EventName
---@param listener fun(event: any)
function events.on(name, listener)
  local list = listeners_of(name)
  list.changers = list.changers + 1
  table.insert(list, list.changers, listener)
end

---Calls `listener` with each such event, once nothing will change it any more.
---@param name EventName
---@param listener fun(event: any)
function events.after(name, listener)
  table.insert(listeners_of(name), listener)
end

---@generic T
---@param name EventName
---@param event T
---@return T event as the listeners left it
function events.emit(name, event)
  local list = listeners_of(name)
  for i = 1, #list do
    list[i](event)
  end
  return event
end

return events
