-- An easing takes how far a movement has come in time, from 0 to 1, and returns how far it has come in space.
-- Each curve has three: in_quad starts slowly, out_quad ends slowly, and in_out_quad does both.

---@alias Easing fun(progress: number): number

---@type table<string, Easing>
local easing = {}

function easing.linear(t) return t end

-- A dropped ball falls for one unit of time. Its three bounces each take half as long as the one before.
local function dropped_ball(t)
  local time, half_width = t * 2.75, 1
  local top = 0
  while time > top + half_width and half_width > 0.125 do
    top = top + half_width * 1.5
    half_width = half_width / 2
  end
  return 1 - half_width ^ 2 + (time - top) ^ 2
end

-- This goes from 1 to 0, and halves ten times on the way.
local function dying_away(t) return (1024 ^ (1 - t) - 1) / 1023 end

-- One swing of "elastic" takes this share of the time.
local SWING = 0.3

-- With this much, "back" goes a tenth of the way too far.
local OVERSHOOT = 1.70158

-- These are the curves that end slowly.
local curves = {
  quad = function(t) return 1 - (1 - t) ^ 2 end,
  cubic = function(t) return 1 - (1 - t) ^ 3 end,
  quart = function(t) return 1 - (1 - t) ^ 4 end,
  quint = function(t) return 1 - (1 - t) ^ 5 end,
  sine = function(t) return math.sin(t * math.pi / 2) end,
  expo = function(t) return 1 - dying_away(t) end,
  circ = function(t) return math.sqrt(1 - (1 - t) ^ 2) end,
  back = function(t) return 1 - (1 - t) ^ 3 + OVERSHOOT * t * (1 - t) ^ 2 end,
  elastic = function(t) return 1 - dying_away(t) * math.cos(2 * math.pi * t / SWING) end,
  bounce = dropped_ball,
}

for name, curve in pairs(curves) do
  easing["out_" .. name] = curve
  easing["in_" .. name] = function(t) return 1 - curve(1 - t) end
  easing["in_out_" .. name] = function(t)
    if t < 0.5 then return (1 - curve(1 - 2 * t)) / 2 end
    return (1 + curve(2 * t - 1)) / 2
  end
end

return easing
