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

-- With this much, "back" goes a tenth of the way too far.
local OVERSHOOT = 1.70158

-- These are the curves that start slowly.
local curves = {
  quad = function(t) return t ^ 2 end,
  cubic = function(t) return t ^ 3 end,
  quart = function(t) return t ^ 4 end,
  quint = function(t) return t ^ 5 end,
  sine = function(t) return 1 - math.cos(t * math.pi / 2) end,
  expo = function(t) return (1024 ^ t - 1) / 1023 end,
  circ = function(t) return 1 - math.sqrt(1 - t ^ 2) end,
  back = function(t) return t ^ 3 + OVERSHOOT * t ^ 2 * (t - 1) end,
  elastic = function(t) return (1024 ^ t - 1) / 1023 * math.cos((1 - t) * math.pi * 2 / 0.3) end,
  bounce = function(t) return 1 - dropped_ball(1 - t) end,
}

for name, curve in pairs(curves) do
  easing["in_" .. name] = curve
  easing["out_" .. name] = function(t) return 1 - curve(1 - t) end
  easing["in_out_" .. name] = function(t)
    if t < 0.5 then return curve(2 * t) / 2 end
    return 1 - curve(2 - 2 * t) / 2
  end
end

return easing
