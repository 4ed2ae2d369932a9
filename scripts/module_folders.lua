-- These folders are left out of module names, so `require "bank"` loads gameplay/bank.lua.
-- A file can move from one of them to another, and the mods that require it still work.
-- Any other folder is part of the name: `require "view.hud"` loads view/hud.lua.
-- Windfall reads the strings in this file without running it.
return {
  "content", -- What there is in the game. Mods add to these tables.
  "effects", -- The particles and sounds that go with events.
  "gameplay", -- How a run works.
  "lib", -- Small helpers that would suit any game.
  "tools", -- The bot, and the checks for misspelt names.
}
