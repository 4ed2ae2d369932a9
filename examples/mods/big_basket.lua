local tuning = require "tuning"
tuning.basket.width = 220
tuning.basket.capacity = 16
