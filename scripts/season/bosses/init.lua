-- These are the bosses, by name. Each act ends with one of those that are meant for it. Each has a file in this folder.

---@class Phase
---@field says? string A line that is shown when it begins.
---@field every? number Seconds between one attack and the warning of the next. Without it, there are no attacks.
---@field warning_seconds? number
---@field aim? fun(fight: Fight): Attack? It chooses the next attack, or returns nil to skip it.
---@field strike? fun(attack: Attack, fight: Fight) It is called for each basket in the attack's reach, as `state.basket`.
---@field on? Listeners These are heard only in this phase.

---@class Boss
---@field act? integer The act that it can end, from 1 to 3. Without it, it can end any.
---@field title string
---@field text string The rule that it breaks, in two short lines.
---@field icon? string The sprite that announces it.
---@field music? string
---@field wave? table Numbers that replace those of its wave, such as `burrs` or `seconds`.
---@field phases Phase[] They share the wave's time equally.
---@field on? Listeners These are heard in all phases.

---@type table<string, Boss>
local bosses = {}

return bosses
