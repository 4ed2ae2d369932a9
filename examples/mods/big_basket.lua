-- This is the smallest kind of mod. It changes two numbers in the tuning.
local tuning = require "tuning"
tuning.basket.width = 220
tuning.basket.capacity = 16
