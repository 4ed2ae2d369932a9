-- These are the grafts, by name. A graft changes what the trees grow. It takes no slot, and cannot be sold.
local maths = require "maths"
local pace = require "pace"
local path = require "path"

---@class Graft
---@field title string
---@field text string Two short lines for its card.
---@field icon string The name of a sprite.
---@field price? number In the market's coins.
---@field most? integer How many of it the player may have. The default is 1. Its listeners are called once for each.
---@field is_offered? fun(): boolean It is offered only while this returns true.
---@field on? Listeners

---@type table<string, Graft>
local grafts = {}

-- Returns listeners that turn some of the path's fruit into another kind. Without `from`, any fruit may turn.
local function turning(from, to, chance)
  return {
    path_plan = function(drop)
      if drop.on_path and drop.kind == (from or drop.kind) and maths.chance(chance) then drop.kind = to end
    end,
  }
end

grafts.pear_stock = {
  title = "Pear stock", text = "One apple in three\ngrows as a pear", icon = "graft_pear_stock",
  price = 3, most = 3, on = turning("apple", "pear", 1 / 3),
}

grafts.cherry_stock = {
  title = "Cherry stock", text = "One apple in four\ngrows as cherries", icon = "graft_cherry_stock",
  price = 3, most = 3, on = turning("apple", "season_cherry", 1 / 4),
}

grafts.golden_bough = {
  title = "Golden bough", text = "One fruit in fifteen\ngrows golden", icon = "graft_golden_bough",
  price = 5, most = 3, on = turning(nil, "golden", 1 / 15),
}

grafts.thornless = {
  title = "Thornless", text = "One burr in three\nnever grows", icon = "graft_thornless",
  price = 4, most = 2,
  on = {
    path_plan = function(drop)
      if drop.kind == "burr" and maths.chance(1 / 3) then drop.skip = true end
    end,
  },
}

grafts.late_bloom = {
  title = "Late bloom", text = "One more apple grows\nfor every eight fruit", icon = "graft_late_bloom",
  price = 4, most = 2,
  on = {
    rest = function(rest)
      if maths.chance(1 / 2) then path.anywhere("apple", rest.x, pace.gap() / 3) end
    end,
  },
}

grafts.thyme = {
  title = "Thyme", text = "Clocks fall\nfar more often", icon = "graft_thyme",
  price = 2,
  on = {
    rest = function(rest)
      if maths.chance(1 / 7) then path.anywhere("clock", rest.x, pace.gap() / 2) end
    end,
  },
}

return grafts
