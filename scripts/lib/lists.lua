-- These are small helpers for lists and for tables of named entries.
local lists = {}

---Returns the sorted names of the entries that pass a test, or of all of them.
---Sorting makes a random choice among them independent of the order in which mods were loaded.
---@generic T
---@param entries table<string, T>
---@param passes? fun(entry: T, name: string): any
---@return string[] names
function lists.names(entries, passes)
  local names = {}
  for name, entry in pairs(entries) do
    if not passes or passes(entry, name) then table.insert(names, name) end
  end
  table.sort(names)
  return names
end

---Returns a copy of a list, from the lowest rank to the highest. Values of one rank keep their order.
---@generic T
---@param list T[]
---@param rank_of fun(value: T): number
---@return T[] sorted
function lists.sorted_by(list, rank_of)
  local sorted = {}
  for _, value in ipairs(list) do
    local place = #sorted + 1
    while place > 1 and rank_of(sorted[place - 1]) > rank_of(value) do
      place = place - 1
    end
    table.insert(sorted, place, value)
  end
  return sorted
end

---Returns how often a value is in a list.
---@param list any[]
---@param value any
---@return integer count
function lists.count(list, value)
  local count = 0
  for i = 1, #list do
    if list[i] == value then count = count + 1 end
  end
  return count
end

---Returns one of a list's values at random, or nil if it is empty.
---@generic T
---@param list T[]
---@return T?
function lists.random(list)
  if #list == 0 then return nil end
  return list[math.random(#list)]
end

return lists
