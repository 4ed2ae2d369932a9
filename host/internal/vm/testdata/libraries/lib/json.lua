local json = {}
local escapes = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n" }

function json.encode(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(c) return escapes[c] or ("\\u%04x"):format(c:byte()) end) .. '"'
  elseif type(value) ~= "table" then
    return type(value) == "number" and ("%.17g"):format(value) or tostring(value)
  end
  local parts, is_list = {}, rawget(value, 1) ~= nil or next(value) == nil
  for key, member in (is_list and ipairs or pairs)(value) do
    parts[#parts + 1] = (is_list and "" or json.encode(key) .. ":") .. json.encode(member)
  end
  if not is_list then table.sort(parts) end
  return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

local function parse(text, at)
  at = text:find("%S", at) or error({ problem = "ends early", at = at })
  local first = text:sub(at, at)
  if first == "[" or first == "{" then
    local result, key, value = {}, 0
    local after = text:match("^%s*[]}]()", at + 1)
    while not after do
      if first == "{" then key, at = parse(text, at + 1) else key = key + 1 end
      value, at = parse(text, at + 1)
      result[key], at, after = value, text:find("%S", at) or at, text:match("^%s*[]}]()", at)
    end
    return result, after
  elseif first == '"' then
    local _, last = text:find('[^\\]"', at)
    local body = text:sub(at + 1, last - 1):gsub("\\u00(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end)
    return body:gsub("\\(.)", { n = "\n", ['"'] = '"', ["\\"] = "\\" }), last + 1
  end
  local word, after = text:match("^([%w.+-]+)()", at)
  return tonumber(word) or word == "true", after
end

function json.decode(text) return (parse(text, 1)) end

return json
