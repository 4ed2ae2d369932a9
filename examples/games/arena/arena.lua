-- This file has the arena's size, and the geometry that ships, bullets and enemies share.
local arena = { LEFT = 40, RIGHT = 1240, TOP = 80, BOTTOM = 680 }

---@class Point
---@field x number
---@field y number

---@class Body: Point A circle that moves.
---@field vx number
---@field vy number
---@field radius number
---@field prev_x? number
---@field prev_y? number

---Moves a body, and bounces it off the walls.
---@param body Body
---@param dt number
---@return boolean bounced
function arena.move(body, dt)
  body.prev_x, body.prev_y = body.x, body.y
  local x, y = body.x + body.vx * dt, body.y + body.vy * dt
  body.x = math.max(arena.LEFT + body.radius, math.min(x, arena.RIGHT - body.radius))
  body.y = math.max(arena.TOP + body.radius, math.min(y, arena.BOTTOM - body.radius))
  if body.x ~= x then body.vx = -body.vx end
  if body.y ~= y then body.vy = -body.vy end
  return body.x ~= x or body.y ~= y
end

---@param a Point
---@param b Point
---@return number
function arena.distance(a, b)
  local dx, dy = b.x - a.x, b.y - a.y
  return math.sqrt(dx * dx + dy * dy)
end

---@param from Point
---@param to Point
---@return number radians
function arena.angle(from, to)
  return math.atan2(to.y - from.y, to.x - from.x)
end

---Returns how far a point is from the nearest point of the segment from `a` to `b`.
---@param point Point
---@param a Point
---@param b Point
---@return number
function arena.distance_to_segment(point, a, b)
  local dx, dy = b.x - a.x, b.y - a.y
  -- The dot product says how far along the segment the point lies, from 0 at `a` to 1 at `b`.
  local along = ((point.x - a.x) * dx + (point.y - a.y) * dy) / math.max(dx * dx + dy * dy, 1)
  along = math.max(0, math.min(along, 1))
  return arena.distance(point, { x = a.x + along * dx, y = a.y + along * dy })
end

---@generic T: Point
---@param point Point
---@param others T[]
---@return T?
function arena.nearest(point, others)
  local nearest, least = nil, math.huge
  for _, other in pairs(others) do
    local distance = arena.distance(point, other)
    if distance < least then nearest, least = other, distance end
  end
  return nearest
end

---Plays a sound from the side of the arena on which it happened.
---@param sound string
---@param where Point
function arena.play(sound, where)
  game.play(sound, { pan = (where.x - game.width / 2) / game.width })
end

return arena
