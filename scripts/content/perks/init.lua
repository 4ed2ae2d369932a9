-- These are the perks, by name. Add one, and the draft and the market will offer it.
-- Once the player has a perk, the functions in its `on` table are called for the events that they name.
-- Each family of perks has a file in this folder.

---@class Perk
---@field title? string The name on its card.
---@field text? string Two short lines for its card.
---@field icon? string The name of a sprite.
---@field family? string A name in `families`. Several of one family make a set, which multiplies each bank.
---@field rarity? "common"|"uncommon"|"rare" How often the market offers it. The default is "common".
---@field price? number In the market's coins. The default goes by its rarity.
---@field is_offered? fun(): boolean It is offered only while this returns true.
---@field season_only? boolean It is offered, and works, only in a season.
---@field memory? table<string, number|boolean|string> What it counts. Listeners get the run's copy after the event.
---@field status? fun(memory: table): string A few words on what it has counted.
---@field on? Listeners A listener that returns true makes the perk's icon jump.

---@type table<string, Perk>
local perks = {}

for _, family in ipairs(require "families") do
  for name, perk in pairs(require("perks." .. family.name)) do
    perk.family = family.name
    perk.icon = "perk_" .. name
    perks[name] = perk
  end
end

return perks
