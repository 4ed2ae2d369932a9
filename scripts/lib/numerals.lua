-- These functions write numbers so that they are easy to read at a glance.
local numerals = {}

local TOO_LONG = 1e12 -- From here on, a number is written with an exponent.

---Returns a whole number with commas between its thousands, such as "12,500".
---@param number number
---@return string
function numerals.whole(number)
  if number < 0 then return "-" .. numerals.whole(-number) end
  if number >= TOO_LONG or number ~= number then return ("%.3g"):format(number) end
  local text = ("%.0f"):format(math.floor(number))
  for i = #text - 3, 1, -3 do
    text = text:sub(1, i) .. "," .. text:sub(i + 1)
  end
  return text
end

---Returns a number with only the decimals that matter, such as "3", "4.25", "12.5" or "1,200".
---@param number number
---@return string
function numerals.short(number)
  local size = math.abs(number)
  if size >= 100 then return numerals.whole(math.floor(number + 0.5)) end
  local text = (size < 10 and "%.2f" or "%.1f"):format(number)
  return (text:gsub("%.?0+$", ""))
end

return numerals
