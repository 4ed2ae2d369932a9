-- This module is kept for the mods that require it.
-- New code should call `game.cached`, which notices changes by itself.

---Returns a function that calls `build` only when its arguments differ from last time, and otherwise reuses the result.
---It compares up to four arguments. The result must depend only on those and on the tuning.
---@param build fun(a: any, b: any, c: any, d: any): any
---@return fun(a: any, b?: any, c?: any, d?: any): any
local function memo(build)
  local has_result = false
  local result
  local last_a, last_b, last_c, last_d
  return function(a, b, c, d)
    if has_result and a == last_a and b == last_b and c == last_c and d == last_d then return result end

    result = build(a, b, c, d)
    has_result = true
    last_a, last_b, last_c, last_d = a, b, c, d
    return result
  end
end

return memo
