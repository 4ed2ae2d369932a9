-- This is added to the end of main.lua. It prints how the run went, as JSON, when the run ends.
local all_events = require "events"
local SHOWN_TICKS = 30 -- An attack counts as announced if it was shown for half a second.
local counts = { Topples = 0, PathFruit = 0, PathCaught = 0, Attacks = 0, UnannouncedAttacks = 0 }
local warned_at = {}

local function count(name, holds)
  if holds then counts[name] = counts[name] + 1 end
end

all_events.after("heap_topple", function() count("Topples", true) end)
all_events.after("drop", function(object) count("PathFruit", object.on_path) end)
all_events.after("catch", function(catch) count("PathCaught", catch.object.on_path) end)
all_events.after("boss_warn", function(attack) warned_at[attack] = game.tick end)
all_events.after("boss_strike", function(attack)
  count("Attacks", true)
  count("UnannouncedAttacks", game.tick - (warned_at[attack] or game.tick) < SHOWN_TICKS)
end)

local function largest_family()
  local largest, most = "", 0
  for family, size in pairs(require("build").family_sizes()) do
    if size > most then largest, most = family, size end
  end
  return largest
end

local plain_finish = game.finish
game.finish = function(result) -- luacheck: ignore 122
  local has_won = require("results").has_won()
  local fields = { ('"HasWon": %s, "Family": %q'):format(tostring(has_won), largest_family()) }
  counts.Score, counts.Hits, counts.Banks = state.score, state.tally.hit, state.tally.bank
  counts.Cleared = state.wave.number - (has_won and 0 or 1)
  for name, value in pairs(counts) do
    table.insert(fields, ("%q: %d"):format(name, value))
  end
  if state.perks[1] then table.insert(fields, ('"Perks": ["%s"]'):format(table.concat(state.perks, '", "'))) end
  print("{" .. table.concat(fields, ", ") .. "}")
  plain_finish(result)
end

-- Nobody is watching.
function snapshot() return {} end
for _, module in ipairs { "effects", "boss_actor", "lessons" } do
  require(module).update = function() end
end
