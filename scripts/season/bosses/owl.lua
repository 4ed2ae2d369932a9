-- The owl stares at some of the player's perks, and they fall asleep for a while.
local SLEEP_SECONDS = 5

-- It takes the perks in turn, so the player can tell which are next.
local function staring(count)
  return function(fight)
    local names = {}
    for _ = 1, math.min(count, #state.perks) do
      fight.last_slot = (fight.last_slot or 0) % #state.perks + 1
      table.insert(names, state.perks[fight.last_slot])
    end
    return { perks = names }
  end
end

---@type Boss
return {
  act = 3,
  title = "The Owl",
  text = "Its stare puts\nyour perks to sleep",
  icon = "season_owl_icon",
  look = require "view.bosses.owl",
  music = "season_boss",
  warn_sound = "season_owl_warn",
  strike_sound = "season_owl_strike",
  phases = {
    { says = "Bank while your best perks are awake", every = 7, warning_seconds = 2, aim = staring(1) },
    { says = "It opens both eyes", every = 7, warning_seconds = 2, aim = staring(2) },
    { says = "The dead of night", every = 6, warning_seconds = 2, aim = staring(3) },
  },
  on = {
    boss_strike = function(attack)
      for _, name in ipairs(attack.perks) do
        state.sleeping_perks[name] = true
      end
    end,
    step = function()
      if state.season_mode.fight.since_strike > SLEEP_SECONDS then state.sleeping_perks = {} end
    end,
  },
}
