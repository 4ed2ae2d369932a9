-- Finds its sibling by its own name, and probes for LuaJIT, as libraries do.
local Vector = require((...):match("^(.-)[^.]+$") .. "class"):extend("Vector")
assert(not (type(jit) == "table" and pcall(require, "ffi")))
local sqrt, cos, sin = math.sqrt, math.cos, require("math").sin

function Vector:init(x, y) self.x, self.y = x or 0, y or 0 end
function Vector.__add(a, b) return Vector(a.x + b.x, a.y + b.y) end
function Vector.__sub(a, b) return a + -b end
function Vector.__unm(a) return -1 * a end
function Vector.__eq(a, b) return a.x == b.x and a.y == b.y end
function Vector.__lt(a, b) return a:length() < b:length() end
function Vector:__tostring() return ("(%.6g, %.6g)"):format(self.x + 0, self.y + 0) end
function Vector:length() return sqrt(self.x ^ 2 + self.y ^ 2) end

function Vector.__mul(a, b)
  if type(a) == "number" then a, b = b, a end
  return type(b) == "number" and Vector(a.x * b, a.y * b) or a.x * b.x + a.y * b.y
end

function Vector:rotate(angle)
  local x, y, c, s = self.x, self.y, cos(angle), sin(angle)
  x, y = x * c - y * s, x * s + y * c
  self.x, self.y = x, y
  return self
end

return Vector
