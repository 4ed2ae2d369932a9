-- Winning a year opens the next. Each year adds a hardship to those of the years before it.

---@class Year
---@field text string What it adds.
---@field on? Listeners

local function rent_times(factor)
  return { rent_set = function(bill) bill.points = bill.points * factor end }
end

---@type Year[]
return {
  { text = "The orchard as it comes" },
  { text = "The rent is 15% higher", on = rent_times(1.15) },
  {
    text = "Prices are a quarter higher",
    on = { market_price = function(price) price.points = price.points * 1.25 end },
  },
  {
    text = "The heap sways a fifth more",
    on = { measure = function(basket) basket.heap.sway = basket.heap.sway * 1.2 end },
  },
  { text = "The rent is another 30% higher", on = rent_times(1.3) },
  {
    text = "You have one slot less",
    on = { season_start = function(season) season.slots = season.slots - 1 end },
  },
}
