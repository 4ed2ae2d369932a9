-- This file works out a wave of the season from the tuning, its act and its boss.
local acts = require "season.acts"
local bosses = require "season.bosses"
local events = require "events"
local patterns = require "patterns"
local tuning = require "tuning"

local plan = {}

-- Mods load after this file, so any other pattern in `tuning.waves` is a mod's.
local IS_BUILT_IN_PATTERN = {}
for _, wave in ipairs(tuning.waves) do
  for _, name in ipairs(wave.patterns) do
    IS_BUILT_IN_PATTERN[name] = true
  end
end

---Returns which act a wave belongs to.
---@param wave_number integer
---@return integer act_number
function plan.act_number(wave_number)
  return math.ceil(wave_number / tuning.season_mode.waves_per_act)
end

---Returns the act that is being played, or nil if it no longer exists.
---@return Act?
function plan.act()
  return acts[state.season_mode.acts[plan.act_number(state.wave.number)]]
end

---Returns the boss of the current wave and its name, or nil if it has none.
---@return Boss?
---@return string? name
function plan.boss()
  local number = state.wave.number
  local is_last_of_act = number % tuning.season_mode.waves_per_act == 0
  if not (is_last_of_act or number == state.season_mode.early_boss_wave) then return nil end
  local name = state.season_mode.bosses[plan.act_number(number)]
  return bosses[name], name
end

-- A pattern that a mod has put in a wave of the harvest joins the season from the wave of that number on.
local function patterns_of(number, act)
  local names = {}
  for _, name in ipairs(act and act.patterns or {}) do
    if patterns[name] then table.insert(names, name) end -- A mod may have removed it.
  end
  local is_listed = {}
  for i = 1, math.min(number, #tuning.waves) do
    for _, name in ipairs(tuning.waves[i].patterns) do
      if not IS_BUILT_IN_PATTERN[name] and not is_listed[name] then table.insert(names, name) end
      is_listed[name] = true
    end
  end
  return names[1] and names or tuning.waves[1].patterns
end

---Works out the numbers of the current wave, if this is a season.
---They are asked for many times a step, so they are kept until the next wave or the next edit.
function plan.work_out_wave()
  if not state.season_mode then return end
  local number = state.wave.number
  local settings = tuning.season_mode
  local act, boss = plan.act(), plan.boss()
  local wave = {
    title = boss and boss.title or act and act.title or "",
    seconds = boss and settings.boss_seconds or settings.seconds,
    patterns = patterns_of(number, act),
  }
  for key, value in pairs(settings.waves[number] or settings.waves[#settings.waves]) do
    wave[key] = value
  end
  for key, value in pairs(boss and boss.wave or {}) do
    wave[key] = value
  end
  state.season_mode.wave_plan = wave
end

events.on("reloaded", plan.work_out_wave)

return plan
