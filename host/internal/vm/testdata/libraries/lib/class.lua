-- Classes in the manner of the popular libraries: callable, with inherited metamethods and weak subclass sets.
local Object = { name = "Object", subclasses = setmetatable({}, { __mode = "k" }) }
Object.__index = Object

function Object:init() end
function Object:__tostring() return ("a %s"):format(self.name) end

local function instantiate(class, ...)
  local instance = setmetatable({}, class)
  instance:init(...)
  return instance
end

function Object:extend(name, ...)
  local class = { name = name, super = self, subclasses = setmetatable({}, { __mode = "k" }) }
  for key, value in pairs(self) do
    if key:find("__", 1, true) == 1 then class[key] = value end
  end
  for _, mixin in ipairs { ... } do
    for key, value in next, mixin do class[key] = class[key] or value end
  end
  class.__index, self.subclasses[class] = class, true
  return setmetatable(class, { __index = self, __call = instantiate })
end

function Object:is(ancestor)
  local class = getmetatable(self)
  repeat
    local found = class == ancestor
    if found then return true end
    class = rawget(class, "super")
  until not class
  return false
end

return Object
