-- The game's numbers. Change one and save: it applies at once, even to what is already falling.
-- Distances are in units of the 1280×720 field, and times in seconds.
return {
  -- A run takes these two when it starts: press F5.
  lives = 3,
  run_seconds = 120,

  basket = {
    speed = 520,
    dash = 2, -- times the speed
    width = 132,
    rim_y = 610,
    capacity = 12,
    safe_seconds = 1.5, -- after a hit
  },

  bank = {
    shut_seconds = 0.4,
    recharge_seconds = 2,
    multipliers = { -- from the smallest load to the largest
      { load = 1, times = 1 },
      { load = 4, times = 2 },
      { load = 8, times = 3 },
      { load = 12, times = 5 },
    },
  },

  streak = {
    length = 5, -- every this many catches in a row add `bonus` to each fruit's value
    bonus = 2,
    max_bonus = 10,
  },

  fall = {
    first_speed = 250,
    last_speed = 430, -- at the end of the run
    start_y = 96,
    ground_y = 672,
    warning_seconds = 0.5, -- how long the branch shakes first
  },

  kinds = {
    apple = { radius = 21, value = 10 },
    pear = { radius = 20, value = 15 },
    burr = { radius = 18, hazard = true },
  },

  spawner = {
    first_gap = 0.85, -- between one fruit and the next
    last_gap = 0.5,
    reach = 0.8, -- the share of the basket's reach that the next fruit may ask for
    margin = 90, -- from the sides of the field
    pear_chance = 0.3,
    first_burr_chance = 0.25, -- with each fruit
    last_burr_chance = 0.8,
    burr_clearance = 150, -- from the fruit beside it
    burr_spread = 220, -- how much further away it may be
  },

  effects = {
    gravity = 900,
    fleck_seconds = 0.6,
    figure_seconds = 0.9,
    figure_rise = 70, -- a second
    squash_seconds = 0.2,
  },
}
