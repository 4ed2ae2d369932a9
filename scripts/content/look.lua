-- This module is a single function, which makes an item look like a kind of object.
local kinds = require "kinds"

---Gives an item the sprite, colour and scale of a kind, and returns the item.
---@param item table
---@param name string The kind's name.
---@param scale? number It multiplies the kind's own scale.
---@return table item
local function look(item, name, scale)
  -- Fruit stays in the basket when its mod is switched off. It then looks like an apple.
  local kind = kinds[name] or { sprite = "apple" }
  item.sprite = kind.sprite or name
  item.color = kind.color
  if kind.scale then
    item.scale = kind.scale * (scale or 1)
  else
    item.scale = scale
  end
  return item
end

return look
