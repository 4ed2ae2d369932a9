-- These are the orders, by name. A card shows one at a time, and pays for banking the load that it asks for.
local loads = require "loads"

---@class Order
---@field text string What it asks for, in a few words.
---@field picture? string[] The kinds of fruit to show on its card.
---@field pay? number It multiplies the usual pay.
---@field first_wave? integer It does not come before this wave.
---@field is_met fun(load: Fruit[]): boolean
---@field is_spoilt? fun(load: Fruit[]): boolean It tells whether no further fruit could make this load meet the order.

---@type table<string, Order>
local orders = {}

-- Returns an order for exactly that many fruit.
local function exactly(count, first_wave)
  return {
    text = "Exactly " .. count .. " fruit",
    first_wave = first_wave,
    is_met = function(load) return #load == count end,
    is_spoilt = function(load) return #load > count end,
  }
end

-- Returns an order for at least that many fruit with a tag, and no other fruit.
-- Its picture has every kind with that tag, so that the player need not tell red from green.
local function only(count, tag, picture, pay)
  local function is_spoilt(load) return loads.count_tag(load, tag) < #load end
  return {
    text = ("%d %s fruit, and no other"):format(count, tag),
    picture = picture,
    pay = pay,
    first_wave = 2,
    is_met = function(load) return #load >= count and not is_spoilt(load) end,
    is_spoilt = is_spoilt,
  }
end

orders.exactly_seven = exactly(7)
orders.exactly_eleven = exactly(11, 3)
orders.only_green = only(3, "green", { "season_grapes", "season_medlar", "pear" }, 2)
orders.only_red = only(5, "red", { "season_cherry", "season_fig", "apple" }, 1.5)

orders.one_of_each = {
  text = "Three kinds of fruit",
  picture = { "apple", "pear", "golden" },
  is_met = function(load)
    local _, kind_count = loads.count_kinds(load)
    return kind_count >= 3
  end,
}

orders.pear_on_top = {
  text = "8 or more, a pear on top",
  picture = { "pear" },
  is_met = function(load) return #load >= 8 and load[#load].kind == "pear" end,
}

orders.tower = {
  text = "A load of 18 or more",
  pay = 2,
  first_wave = 3,
  is_met = function(load) return #load >= 18 end,
}

orders.two_gold = {
  text = "Two gold fruit",
  picture = { "season_quince", "golden" },
  pay = 1.5,
  first_wave = 5,
  is_met = function(load) return loads.count_tag(load, "gold") >= 2 end,
}

return orders
