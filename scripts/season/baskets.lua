-- These are the baskets that a season can be played with, by name. Each gains in one way and loses in another.

---@class BasketKind
---@field title string
---@field text string Two short lines for its card.
---@field sprite? string The default is the wicker basket's.
---@field feat? string The feat that unlocks it.
---@field on? Listeners

---@type table<string, BasketKind>
local baskets = {}

baskets.wicker = { title = "Wicker", text = "Good at everything,\nand best at nothing" }

baskets.pail = {
  title = "Pail", text = "Holds 10 with no heap,\nbut is narrow", sprite = "season_pail", feat = "sure_hands",
  on = {
    measure = function(basket)
      basket.capacity = basket.capacity + 4
      basket.width = basket.width * 0.72
    end,
  },
}

baskets.tray = {
  title = "Tray", text = "Wide and steady, but holds\nonly 2, and pours slowly",
  sprite = "season_tray", feat = "tall_order",
  on = {
    measure = function(basket)
      basket.capacity = basket.capacity - 4
      basket.width = basket.width * 1.2
      basket.heap.sway = basket.heap.sway * 0.8
      basket.heap.pour_speed = basket.heap.pour_speed * 0.8
    end,
  },
}

baskets.hamper = {
  title = "Hamper", text = "Orders pay double,\nbut banks a fifth less", sprite = "season_hamper", feat = "shopkeeper",
  on = {
    order_fill = function(filled)
      filled.points = filled.points * 2
    end,
    appraise = function(appraisal)
      appraisal.factor = appraisal.factor * 0.8
    end,
  },
}

baskets.barrow = {
  title = "Barrow", text = "Has a seventh slot, but\nrolls on and sways more",
  sprite = "season_barrow", feat = "good_tenant",
  on = {
    season_start = function(season)
      season.slots = season.slots + 1
    end,
    measure = function(basket)
      basket.slide_seconds = basket.slide_seconds + 0.06
      basket.heap.sway = basket.heap.sway * 1.25
    end,
  },
}

return baskets
