-- snapshot() runs in every step, but most of the picture changes only now and then.

---Returns `build`, made to run only when its arguments differ from the last ones.
---All that its result depends on must be among them, or be tuning.
---@param build fun(a: any, b: any, c: any, d: any): any
---@return fun(a: any, b?: any, c?: any, d?: any): any
return function(build)
  local built, result, last_a, last_b, last_c, last_d
  return function(a, b, c, d)
    if not (built and a == last_a and b == last_b and c == last_c and d == last_d) then
      built, result, last_a, last_b, last_c, last_d = true, build(a, b, c, d), a, b, c, d
    end
    return result
  end
end
