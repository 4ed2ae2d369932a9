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
