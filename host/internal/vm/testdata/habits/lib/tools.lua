-- Small functions that make functions. One compiles its argument, and keeps the result for next time.
local tools = {}
local compiled = {}
local NO_VALUE = {}

function tools.short(text)
  local parameters, body = text:match "^(.-)=>(.*)$"
  local source = "return function(" .. parameters .. ") return " .. body .. " end"
  compiled[text] = compiled[text] or assert(loadstring(source))()
  return compiled[text]
end

function tools.bind(f, first) return function(...) return f(first, ...) end end

function tools.once(f)
  local is_spent
  return function(...)
    if is_spent then return end
    is_spent = true
    return f(...)
  end
end

function tools.remember(f)
  local results = {}
  return function(n)
    results[n] = results[n] or f(n) or NO_VALUE
    return results[n] ~= NO_VALUE and results[n] or nil
  end
end

function tools.serial(...)
  local all = { ... }
  return function(value)
    for _, f in ipairs(all) do value = f(value) end
    return value
  end
end

return tools
