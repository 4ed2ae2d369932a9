-- These are the checks that a field of a table can be given. Each is called with the field's path and its value.
-- An unknown name is a warning with "did you mean". A value of the wrong type is an error, as it could never work.
local events = require "events"

local checks = {}

---@alias FieldCheck fun(path: string, value: any)

local function refuse(path, wanted, value)
  local found = type(value) == "number" and value or "a " .. type(value)
  error(("%s must be %s, and not %s"):format(path, wanted, found), 0)
end

---Lets any value pass.
function checks.anything() end

---@param name type
---@return FieldCheck
function checks.of_type(name)
  return function(path, value)
    if type(value) ~= name then refuse(path, "a " .. name, value) end
  end
end

local check_table = checks.of_type("table")
local check_string = checks.of_type("string")
local check_function = checks.of_type("function")

---@param least number
---@return FieldCheck
function checks.at_least(least)
  return function(path, value)
    if not (type(value) == "number" and value >= least) then refuse(path, "a number of at least " .. least, value) end
  end
end

---Returns a check for a whole number from 1 up.
---@param get_most? fun(): number
---@return FieldCheck
function checks.counting(get_most)
  return function(path, value)
    local most = get_most and get_most()
    if type(value) == "number" and value % 1 == 0 and value >= 1 and value <= (most or value) then return end
    refuse(path, "a whole number from 1 " .. (most and "to " .. most or "up"), value)
  end
end

---Returns a check for a name.
---@param what string
---@param get_names? fun(): table It is left out for a sprite or a sound.
---@return FieldCheck
function checks.name_of(what, get_names)
  return function(path, value)
    check_string(path, value)
    game.expect { what = what, name = value, among = get_names and get_names() }
  end
end

---@param check_entry FieldCheck
---@param needs_one? boolean
---@return FieldCheck
function checks.list_of(check_entry, needs_one)
  return function(path, list)
    if type(list) ~= "table" then refuse(path, "a list", list) end
    if #list == 0 and (needs_one or next(list)) then error(path .. " must be a list with at least one entry", 0) end
    for i, value in ipairs(list) do
      check_entry(("%s[%d]"):format(path, i), value)
    end
  end
end

---Returns a check for a table that has no other fields than these.
---@param fields table<string|integer, FieldCheck>
---@param needed? (string|integer)[]
---@return FieldCheck
function checks.table_of(fields, needed)
  return function(path, values)
    check_table(path, values)
    for key, value in pairs(values) do
      if not fields[key] then
        game.expect { what = "key of " .. path, name = key, among = fields }
      elseif value then
        fields[key](path .. "." .. key, value)
      end
    end
    checks.require_keys(path, values, needed or {})
  end
end

---@param path string
---@param values table
---@param keys (string|integer)[]
function checks.require_keys(path, values, keys)
  for _, key in ipairs(keys) do
    if not values[key] then error(("%s needs the key %s"):format(path, key), 0) end
  end
end

---Checks an `on` table.
---@type FieldCheck
function checks.listeners(path, on)
  check_table(path, on)
  for name, listener in pairs(on) do
    game.expect { what = "event", name = name, among = events.NAMES }
    if listener then check_function(path .. "." .. name, listener) end
  end
end

---Checks a perk's memory. It is copied field by field, so a table in it would be shared with the perk.
---@type FieldCheck
function checks.memory(path, memory)
  check_table(path, memory)
  for key, value in pairs(memory) do
    if type(value) == "table" or type(value) == "function" then
      refuse(path .. "." .. key, "a number, a string or a boolean", value)
    end
  end
end

return checks
