-- These functions describe a load of fruit, for perks and orders.
local kinds = require "kinds"

local loads = {}

-- A mod that replaces one of the game's kinds need not know of tags. The new kind then has those of the old one.
local BUILT_IN_TAGS = {}
for name, kind in pairs(kinds) do
  BUILT_IN_TAGS[name] = kind.tags
end

---Tells whether a kind exists and has a tag.
---@param kind_name string
---@param tag string
---@return boolean
function loads.has_tag(kind_name, tag)
  local kind = kinds[kind_name]
  local tags = kind and (kind.tags or BUILT_IN_TAGS[kind_name])
  if type(tags) ~= "table" then return false end
  for _, own_tag in ipairs(tags) do
    if own_tag == tag then return true end
  end
  return false
end

---Returns how many fruit of a load have a tag.
---@param load Fruit[]
---@param tag string
---@return integer count
function loads.count_tag(load, tag)
  local count = 0
  for i = 1, #load do
    if loads.has_tag(load[i].kind, tag) then count = count + 1 end
  end
  return count
end

---Returns how many fruit of each kind a load has, how many kinds that is, and the count of the commonest.
---@param load Fruit[]
---@return table<string, integer> counts
---@return integer kinds
---@return integer most
function loads.count_kinds(load)
  local counts, kind_count, most = {}, 0, 0
  for i = 1, #load do
    local kind = load[i].kind
    local count = (counts[kind] or 0) + 1
    counts[kind] = count
    if count == 1 then kind_count = kind_count + 1 end
    if count > most then most = count end
  end
  return counts, kind_count, most
end

return loads
