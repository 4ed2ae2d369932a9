local kinds = require "kinds"

---Gives an item the sprite and the colour of a kind, and its size times `scale`.
---Fruit that outlasts its kind, in the basket, looks like an apple.
---@param item table
---@param name string a key of `kinds`
---@param scale? number
---@return Item item
return function(item, name, scale)
  local kind = kinds[name]
  item.sprite = kind and (kind.sprite or name) or "apple"
  item.color = kind and kind.color
  item.scale = kind and kind.scale and kind.scale * (scale or 1) or scale
  return item
end
