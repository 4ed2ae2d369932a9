-- These are the game's numbers. Change one and save: it applies at once, even to what is already falling.
-- Distances are in units of the 1280×720 field, times are in seconds, and speeds are in units a second.
return {
  lives = 3,

  basket = {
    speed = 520,
    dash = 2, -- Dashing multiplies the speed by this.
    width = 132,
    rim_y = 610,
    capacity = 6, -- This many fruit lie safely in the basket. Any more make a heap.
    safe_seconds = 1.5, -- After a hit, nothing hurts for this long.
  },

  -- The heap is a spring that the basket's movement kicks.
  -- Its height is a number of fruit, and it topples at a lean of 1.
  heap = {
    times_per_fruit = 0.25, -- Each fruit of the heap adds this to the multiplier.
    stiffness = 22,
    damping = 1,
    kick = 0.19, -- A start or a stop changes the lean's speed by this, for each fruit of height.
    dash_kick = 0.7, -- A dash kicks it again, by this fraction of that.
    creep = 0.4, -- Above this fraction of its speed, the basket shakes the heap fully. So a stick is as rough as keys.
    smoothing_seconds = 0.07, -- Quicker changes of speed than this blur together.
    overtime_seconds = 2, -- Hazards fall for this long after a wave's time is up, on a basket that is still pouring.
    creak_lean = 0.55,
    pour = { per_second = 14, speed = 0.5 }, -- Pouring takes this many fruit off a second, and multiplies the speed.
    tumble = { fruit = 5, spread = 330, toss = 420, gravity = 800 }, -- The top fruit of a toppled heap can be won back.
  },

  -- Banking turns the fruit in the basket, called its load, into score. With no heap, it shuts the lid for a moment.
  bank = {
    shut_seconds = 0.4,
    recharge_seconds = 2, -- After the lid opens, banking is not possible for this long.
    full_banks_per_heart = 3,
    multipliers = { -- Keep these in order, from the smallest load to the largest.
      { load = 1, times = 1 },
      { load = 4, times = 2 },
      { load = 7, times = 3 },
      { load = 10, times = 4 },
      { load = 13, times = 5 },
    },
  },

  -- Every `length` catches in a row add `bonus` points to each later fruit, up to `max_bonus`.
  streak = { length = 5, bonus = 2, max_bonus = 10 },

  fall = {
    start_y = 96,
    ground_y = 672,
    warning_seconds = 0.5, -- An object hangs from a shaking branch for this long before it drops.
    spin = 2, -- An object turns by up to this many radians a second.
  },

  -- These are the things that fall. content/kinds.lua explains the fields.
  kinds = {
    apple = { role = "fruit", radius = 21, value = 10, tags = { "red" } },
    pear = { role = "fruit", radius = 20, value = 15, tags = { "green" } },
    golden = { role = "fruit", radius = 22, value = 50, tags = { "gold" } },
    burr = { role = "hazard", radius = 18 },
    leaf = { role = "gift", radius = 24, value = 100, fall = 0.55, sway = 150 },
    clock = { role = "gift", radius = 24, seconds = 5, rate = 0.6, sound = "slow" }, -- It slows the wave to `rate`.
    heart = { role = "gift", radius = 24, value = 250 }, -- It pays its value only if no life is missing.
  },

  -- The path is the line of fruit that the basket can always follow. A rest is a pause in it, for banking.
  path = {
    reach = 0.8, -- The next fruit is within this fraction of the distance that the basket can cover without dashing.
    margin = 90, -- The path keeps this far from the sides of the field.
    fruit_per_rest = 4,
    grace_seconds = 0.1, -- The basket may be this early or late on the path, and still be safe.
    pear_chance = 0.3,
  },

  -- These rare objects may fall during a rest.
  rests = { golden_chance = 0.35, golden_distance = 230, leaf_chance = 0.15, clock_chance = 0.06 },

  -- A pattern is a short piece of the path. A `stride` of 1 puts each fruit as far from the last as `reach` allows.
  patterns = {
    stream = { fruit = 4, stride = 0.35 },
    zigzag = { fruit = 5, stride = 0.9 },
    stairs = { fruit = 5, stride = 0.85 },
    fork = { fruit = 4, stride = 0.5 },
    wall = { spacing = 84 },
    gust = { fruit = 6, stride = 0.6, slant = 0.45 },
    shower = { fruit = 18, seconds = 2.6, spread = 240, calm_seconds = 1 },
  },

  wave = {
    seconds = 30, -- A wave in the list below may have its own `seconds` instead.
    lead_seconds = 1, -- The first fruit appears after this long.
    ending_seconds = 1, -- The results appear this long after the run is decided.
  },

  -- `speed` is how fast objects fall, and `gap` is the time between two fruit.
  -- `burrs` is the chance of each burr, and `room` is how far burrs keep from a basket that follows the path.
  -- There are no burrs in the first `calm_seconds`. A pattern that is listed twice comes twice as often.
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

  -- In the endless mode, the last wave above repeats and gets faster.
  endless = {
    max_haste = 1.45, -- Its speed approaches this multiple.
    approach = 0.12, -- Each repeat covers this fraction of the remaining way.
  },

  -- The draft offers perks between waves.
  draft = {
    choices = 3,
    deaf_seconds = 0.6, -- Input is ignored for this long, so that a late key press does not pick a perk.
    seconds = 20, -- After this long, the marked perk is taken. Use math.huge for no limit.
  },

  -- Owning this many perks of one family multiplies every bank. Keep these in order.
  perk_sets = { { perks = 3, factor = 1.5 }, { perks = 5, factor = 3 } },

  -- The other perks have their numbers in their own entries, in content/perks/.
  perks = {
    magnet = { range = 170, height = 70, pull = 1400 },
    wide = { width = 1.35, speed = 0.9 }, -- These multiply the basket's width and speed.
    deep = { capacity = 4 }, -- This is added to the basket's capacity.
    gilded = { points = 80, range = 300 }, -- The load's multiplier applies to these points.
    daredevil = { points = 30, range = 90 }, -- The load's multiplier applies to these points too.
    perry = { times = 1.9 },
    tailwind = { speed = 1.2, leaf_chance = 0.25, times = 1.5 }, -- The load's multiplier applies to leaves too.
    clover = { kept = 0.7 }, -- A miss keeps this fraction of the streak.
    weave = { safety = 3 }, -- This multiplies the safe time after a hit.
    gold_rush = { chance = 0.5, times = 2 },
  },

  -- These are the numbers of the mode Season. Its acts, bosses and the rest are in season/.
  season_mode = {
    waves_per_act = 4, -- The last wave of each act has a boss.
    seconds = 42,
    boss_seconds = 51,
    waves = {
      { rent = 3900, speed = 280, gap = 0.66, burrs = 0.3, room = 110, calm_seconds = 6 },
      { rent = 5200, speed = 290, gap = 0.63, burrs = 0.35, room = 95 },
      { rent = 7000, speed = 300, gap = 0.6, burrs = 0.4, room = 85 },
      { rent = 9600, speed = 310, gap = 0.58, burrs = 0.4, room = 80 },
      { rent = 14000, speed = 320, gap = 0.56, burrs = 0.5, room = 70 },
      { rent = 21000, speed = 330, gap = 0.55, burrs = 0.55, room = 64 },
      { rent = 33000, speed = 340, gap = 0.54, burrs = 0.6, room = 58 },
      { rent = 54000, speed = 350, gap = 0.53, burrs = 0.6, room = 58 },
      { rent = 88000, speed = 360, gap = 0.52, burrs = 0.65, room = 52 },
      { rent = 130000, speed = 370, gap = 0.51, burrs = 0.7, room = 48 },
      { rent = 170000, speed = 380, gap = 0.5, burrs = 0.75, room = 44 },
      { rent = 190000, speed = 390, gap = 0.49, burrs = 0.75, room = 44 },
    },
    gust_seconds = 3, -- Each gust of the Gale blows for this long.
    pair_rent = 1.3, -- Two players pay this many times the rent.

    -- An order pays a fraction of the wave's rent. The next one comes after a pause.
    orders = { first_seconds = 4, seconds = 16, pause_seconds = 3, pay = 0.14 },

    -- Prices are counted in coins. A coin is worth a fraction of the next rent, so prices rise with the rent.
    market = {
      coin = 0.06,
      offers = 4,
      slots = 6,
      graft_chance = 0.2,
      life_price = 6,
      reroll_price = 1,
      reroll_rise = 1, -- Each reroll in one market costs this much more than the last.
      sale = 0.5, -- Selling gives back this fraction of what was paid.
      short_coins = 5, -- A player who fell short of the rent is left this much to shop with.
      -- `weight` is how often a perk is offered, and `price` counts for a perk that has none of its own.
      rarities = {
        common = { weight = 6, price = 4 },
        uncommon = { weight = 4, price = 6 },
        rare = { weight = 2, price = 8 },
      },
    },
  },

  -- Fill this in to begin each run somewhere else. Such a run is practice, and unlocks nothing. For example:
  -- practice = { wave = 8, perks = { "steeple", "ballast" }, boss = "gale", points = 5000 },
  practice = {},

  -- A prompt stays for `max_seconds`, or for `min_seconds` if the player does what it says.
  lessons = { min_seconds = 2, max_seconds = 6 },

  effects = {
    gravity = 900,
    fleck_seconds = 0.6, -- A thrown particle lasts this long.
    figure_seconds = 0.8, -- A floating text lasts this long.
    figure_rise = 70, -- A floating text rises at this speed.
    squash_seconds = 0.2,
    breeze_gap = 1.6, -- This is the time between two leaves in the background.
    hit_shake = 14,
  },

  hud_timing = {
    jump_seconds = 0.35, -- A perk's icon jumps for this long when it fires.
    feat_seconds = 4, -- A feat that has been done is announced for this long.
    urgent_seconds = 15, -- With this long to go, a rent that is short is shown and heard as urgent.
  },
}
