-- These are the families of perks. Each has a sign as well as a colour, so colour is never needed to tell it.

---@class Family
---@field name string
---@field title string
---@field sign string One character.
---@field color Color

---@type Family[]
return {
  { name = "tower", title = "Tower", sign = "▲", color = "#ffb057" },
  { name = "lid", title = "Lid", sign = "■", color = "#7fd4f0" },
  { name = "press", title = "Press", sign = "●", color = "#ff7a8a" },
  { name = "streak", title = "Streak", sign = "►", color = "#b6e05a" },
  { name = "thorn", title = "Thorn", sign = "×", color = "#c09aff" },
  { name = "trade", title = "Trade", sign = "♦", color = "#ffe070" },
}
