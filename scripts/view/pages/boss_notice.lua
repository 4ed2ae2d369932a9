-- This module is a single function, which announces the boss that ends a wave's act.
local bosses = require "season.bosses"
local palette = require "palette"
local parts = require "view.pages.parts"
local pictures = require "view.pages.pictures"
local plan = require "season.plan"
local tuning = require "tuning"
local words = require "view.pages.words"

---Returns a notice that is 240 wide and 170 high, centred on 0, 0. It is nil if that act has no boss.
---@param wave_number integer The wave that comes next.
---@return Snapshot?
local function boss_notice(wave_number)
  local act_number = plan.act_number(wave_number)
  local boss_wave = act_number * tuning.season_mode.waves_per_act
  local name = state.season_mode.bosses[act_number]
  local boss = bosses[name]
  if not boss or boss_wave > #tuning.season_mode.waves then return nil end

  local is_next = boss_wave == wave_number
  local when = is_next and "The boss comes next!" or "Boss of wave " .. boss_wave
  return {
    words.line(when, 0, -72, { size = 16, color = is_next and palette.red or palette.muted }),
    parts.at(-78, -14, pictures.boss(boss), 0.8),
    words.block(boss.title or name, -28, -14, { size = 24, width = 148, height = 70, align = "left", font = "bold" }),
    words.block(boss.text, 0, 56, { size = 18, width = 240, height = 56 }),
  }
end

return boss_notice
