-- The game's numbers. Change one and save: it applies at once, even to what is already falling.
-- Distances are in units of the 1280×720 field, and times in seconds.
return {
  lives = 3,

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
    full_banks_per_heart = 3,
    multipliers = { -- from the smallest load to the largest
      { load = 1, times = 1 },
      { load = 4, times = 2 },
      { load = 8, times = 3 },
      { load = 12, times = 5 },
      { load = 16, times = 6 }, -- needs a deep basket
    },
  },

  streak = { length = 5, bonus = 2, max_bonus = 10 }, -- each `length` in a row adds `bonus` to every fruit

  fall = { start_y = 96, ground_y = 672, warning_seconds = 0.5, spin = 2 },

  kinds = {
    apple = { role = "fruit", radius = 21, value = 10 },
    pear = { role = "fruit", radius = 20, value = 15 },
    golden = { role = "fruit", radius = 22, value = 50 },
    burr = { role = "hazard", radius = 18 },
    leaf = { role = "gift", radius = 24, value = 100, fall = 0.55, sway = 150 },
    clock = { role = "gift", radius = 24, seconds = 5, rate = 0.6, sound = "slow" },
    heart = { role = "gift", radius = 24, value = 250 }, -- paid if no life is missing
  },

  path = {
    reach = 0.8, -- the share of the basket's reach that the next fruit may ask for
    margin = 90, -- from the sides of the field
    fruit_per_rest = 4, -- a rest is a gap that leaves time to bank
    grace_seconds = 0.1, -- how early or late the basket may be, and still be safe
    pear_chance = 0.3,
  },

  rests = { golden_chance = 0.35, golden_distance = 230, leaf_chance = 0.15, clock_chance = 0.06 },

  patterns = {
    stream = { fruit = 4, stride = 0.35 }, -- a stride of 1 is all the reach that the path may use
    zigzag = { fruit = 5, stride = 0.9 },
    stairs = { fruit = 5, stride = 0.85 },
    fork = { fruit = 4, stride = 0.5 },
    wall = { spacing = 84 },
    gust = { fruit = 6, stride = 0.6, slant = 0.45 },
    shower = { fruit = 18, seconds = 2.6, spread = 240, calm_seconds = 1 },
  },

  wave = { seconds = 30, lead_seconds = 1, ending_seconds = 1 },

  -- `gap` is the time between fruit, `burrs` the chance of each burr, `room` how far they keep from
  -- a basket on the path. A pattern that is named twice comes twice as often. A wave may have its own `seconds`.
  waves = {
    { title = "Golden hour", speed = 270, gap = 0.72, burrs = 0.3, room = 110, calm_seconds = 12,
      patterns = { "stream", "stream", "zigzag", "stairs" } },
    { title = "A rising breeze", speed = 310, gap = 0.62, burrs = 0.4, room = 75,
      patterns = { "stream", "zigzag", "stairs", "fork", "fork", "shower" } },
    { title = "Sundown", speed = 350, gap = 0.54, burrs = 0.55, room = 50,
      patterns = { "stream", "zigzag", "stairs", "fork", "wall", "wall" } },
    { title = "Gusts", speed = 390, gap = 0.48, burrs = 0.7, room = 34,
      patterns = { "zigzag", "stairs", "fork", "wall", "gust", "gust", "shower" } },
    { title = "Last light", speed = 430, gap = 0.43, burrs = 0.85, room = 24,
      patterns = { "stream", "zigzag", "zigzag", "stairs", "fork", "wall", "gust" } },
    { title = "Night gale", speed = 470, gap = 0.38, burrs = 1, room = 16,
      patterns = { "zigzag", "zigzag", "stairs", "stairs", "fork", "wall", "wall", "gust", "gust", "shower" } },
  },

  endless = { max_haste = 1.45, approach = 0.12 }, -- each wave past the last closes this share of the way

  draft = { choices = 3, deaf_seconds = 0.6, seconds = 20 }, -- then the marked perk is taken; math.huge for never

  perks = {
    magnet = { range = 170, height = 70, pull = 1400 },
    wide = { width = 1.35, speed = 0.9 },
    deep = { capacity = 4 },
    gilded = { points = 50, range = 300 }, -- these two pay times the load's multiplier
    daredevil = { points = 25, range = 60 },
    perry = { times = 1.6 },
    tailwind = { speed = 1.2, leaf_chance = 0.5, times = 1.5 },
    clover = { kept = 0.7 },
    weave = { safety = 3 },
    gold_rush = { chance = 0.5, times = 1.5 },
  },

  lessons = { min_seconds = 2, max_seconds = 6 },

  effects = {
    gravity = 900,
    fleck_seconds = 0.6,
    figure_seconds = 0.8,
    figure_rise = 70, -- a second
    squash_seconds = 0.2,
    breeze_gap = 1.6, -- between the leaves that blow past
    hit_shake = 14,
  },
}
