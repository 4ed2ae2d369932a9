local Object, Vector, tween = require "lib.class", require "lib.vector", require("lib.tween")
local Shape = Object:extend("Shape", { describe = function(self) return self.name .. " of " .. self:area() end })
local Square = Shape:extend "Square"
function Square:init(side) Square.super.init(self) self.side = side end
function Square:area() return self.side ^ 2 end
print(Square(1.1):describe(), Square(1), Square(1):is(Object), Shape():is(Square), next(Shape.subclasses) == Square)

local v = Vector(3, 4)
print(v:length(), 2 * v - v * 0.5, v * v, v == Vector(3, 4), v <= 2 * v, v:rotate(math.pi / 3))

local ball = { x = 0, y = 10 }
tween.to(ball, 0.5, { x = 100 })
  :ease("expo_out")
  :after(function(object) tween.to(object, 0.25, { y = 0 }):ease "sine" end)
for _ = 1, 8 do
  tween.update(0.1)
  print(ball.x, ball.y, #tween.running)
end
print(select(2, pcall(function()
  tween.to(ball, 1, {})
    :ease("wobbly")
end)))

local world = require "lib.collision"(32)
for id = 1, 200 do world:add { id = id, x = id * 37 % 900 - 100, y = id * 91 % 700, w = 40, h = 25 } end
local player = world:add { id = 0, x = 0, y = 0, w = 70, h = 70 }
for step = 1, 10 do print(table.concat(world:move(player, step * 60 - 100, step * 55), " ")) end

local json = require "lib.json"
local text = json.encode { name = 'a "b"\n\1', list = { 1, 0.1, -2e30, true, {} }, inner = { deep = { false } } }
print(text, json.encode(json.decode(text)) == text, select(2, pcall(json.decode, "[1, ")).problem)
