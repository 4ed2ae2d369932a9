-- These are the bosses, by name. Each has a file in this folder. An act ends with one of those that are meant for it.

---@class Phase
---@field says? string A line that is shown when it begins.
---@field every? number Seconds between one attack and the warning of the next. Without it, there are no attacks.
---@field warning_seconds? number
---@field warn_sound? string This and the next replace the boss's own.
---@field strike_sound? string
---@field aim? fun(fight: Fight): Attack? It chooses the next attack, or returns nil to skip it.
---@field strike? fun(attack: Attack, fight: Fight) It is called for each basket in reach, as `state.basket`.
---@field on? Listeners These are heard only in this phase.

---@class Boss
---@field act? integer The act that it can end, from 1 to 3. Without it, it can end any.
---@field title string
---@field text string The rule that it breaks, in two short lines.
---@field icon? string The sprite that announces it. It should be 120 units wide and high.
---@field sprite? string It hovers over the field, if the boss's `look` has no parts. The default is the icon.
---@field look? BossLook Its own animation and warnings.
---@field music? string
---@field warn_sound? string It is played when an attack is shown.
---@field strike_sound? string It is played when an attack lands.
---@field wave? table Numbers that replace those of its wave, such as `burrs` or `seconds`.
---@field phases Phase[] They share the wave's time equally.
---@field on? Listeners These are heard in all phases.

---How a boss is drawn. The looks of the game's own bosses are in view/bosses/.
---@class BossLook
---@field parts? BossPart[] Its sprites, from back to front. It is drawn facing right.
---@field home? { x: number, y: number } Where it waits, and where it stays with reduced motion.
---@field exit? { x: number, y: number } How far off it comes from and leaves to. The default is straight up.
---@field pose? fun(fight: Fight, time: number): Pose Returns a new table of how it wants to stand. It eases there.
---@field strike_seconds? number How long its mood is "strike" for. The default is 0.7.
---@field draw? fun(fight: Fight, layers: Layers, actor: BossActor) Adds items, in place of the usual warning.

---One sprite of a boss. It turns and grows about its centre.
---@class BossPart
---@field sprite string
---@field x? number
---@field y? number
---@field scale? number
---@field color? Color
---@field mirrored? boolean
---@field turn? string The number of the pose that is its angle.
---@field grow? string The number of the pose that multiplies its scale.
---@field from_phase? integer The first phase in which it shows.
---@field to_phase? integer The last one.
---@field moods? table<Mood, boolean> It shows only in these, as in `{ warning = true }`.

---@alias Mood "idle"|"warning"|"strike"

---A pose holds only numbers. Besides these, it has those that the parts name.
---@class Pose
---@field x number
---@field y number
---@field angle? number
---@field scale? number
---@field facing? number -1 mirrors the boss.
---@field [string] number

---@type table<string, Boss>
local bosses = {}

for _, name in ipairs { "magpie", "boar", "gale", "wasp_queen", "frost", "owl" } do
  bosses[name] = require("season.bosses." .. name)
end

return bosses
