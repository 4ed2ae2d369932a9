-- Two kinds of class. One is its instances' metatable. The other keeps that in a field, and each instance points back.
local classes = {}

local Base = {}
Base.__index = Base
function Base:derive()
  local class = { parent = self, __call = self.__call, __add = self.__add }
  class.__index = class
  return setmetatable(class, self)
end
function Base:__call(fields) return setmetatable(fields, self) end
classes.Base = Base

local function define(class, name, method)
  class.__methods[name] = method
  for child in pairs(class.children) do
    if not child.__methods[name] then define(child, name, method) end
  end
end

function classes.named(name, parent)
  local methods, shared = {}, {}
  methods.__index = methods
  local class = { name = name, parent = parent, shared = shared, __methods = methods }
  class.children = setmetatable({}, { __mode = "k" })
  setmetatable(shared, { __index = function(_, key) return methods[key] or parent and parent[key] end })
  if parent then
    parent.children[class] = true
    setmetatable(methods, parent.__methods)
  end
  methods.__tostring = function(instance) return "a " .. instance.class.name end
  return setmetatable(class, {
    __index = shared,
    __newindex = define,
    __call = function(_, fields)
      fields.class = class
      return setmetatable(fields, methods)
    end,
  })
end

return classes
