-- Things are the objects of the map's layer "things". An object's class in Tiled names its kind here.
local hero = require "hero"
local level = require "level"

local things = {}

---@class Thing: Body
---@field kind string
---@field origin string Its kind and its place on the map, by which a reload knows it again.
---@field facing 1|-1
---@field touched_at? number The value of `state.seconds` when the hero last set it off.
---@field is_gone? boolean

---@class Kind
---@field w number
---@field h number
---@field frame fun(self: Thing): integer Its picture in assets/things.png.
---@field touch fun(self: Thing)
---@field move? fun(self: Thing, dt: number)

local BEETLE_SPEED = 24
local STOMP_SPEED = 220
local SPRING_SPEED = 480

---Switches between a frame and the next one, six times a second.
local function two_frames(first)
  return first + math.floor(state.seconds * 6) % 2
end

---@type table<string, Kind>
things.kinds = {}

things.kinds.acorn = {
  w = 12, h = 12,
  frame = function() return 1 end,
  touch = function(self)
    game.play("acorn")
    self.is_gone = true
    state.acorns = state.acorns + 1
  end,
}

things.kinds.beetle = {
  w = 10, h = 8,
  frame = function() return two_frames(2) end,
  move = function(self, dt)
    local floor_ahead = level.tile_at(self.x + self.facing * self.w, self.y + self.h)
    local blocked = level.move_x(self, self.facing * BEETLE_SPEED * dt)
    if blocked or not (floor_ahead.solid or floor_ahead.one_way) then self.facing = -self.facing end
  end,
  touch = function(self)
    if state.hero.vy <= 0 then return hero.hurt(state.hero) end
    game.play("stomp")
    self.is_gone = true
    hero.bounce(state.hero, STOMP_SPEED)
  end,
}

things.kinds.spring = {
  w = 12, h = 9,
  frame = function(self) return self.touched_at and state.seconds < self.touched_at + 0.15 and 5 or 4 end,
  touch = function(self)
    if state.hero.vy <= 0 then return end
    game.play("spring")
    self.touched_at = state.seconds
    hero.bounce(state.hero, SPRING_SPEED)
  end,
}

things.kinds.flag = {
  w = 16, h = 64,
  frame = function(self) return self.touched_at and two_frames(7) or 6 end,
  touch = function(self)
    if self.touched_at then return end
    game.play("flag")
    self.touched_at = state.seconds
    state.hero.checkpoint = { x = self.x, y = self.y }
  end,
}

things.kinds.home = {
  w = 8, h = 16,
  frame = function() return 9 end,
  touch = function()
    game.play("home")
    state.is_home = true
  end,
}

---Makes a thing for each object. One that has not moved on the map stays as it is, so a save brings no acorn back.
---@param earlier Thing[]
---@return Thing[]
function things.from_level(earlier)
  local by_origin = {}
  for _, thing in ipairs(earlier) do by_origin[thing.origin] = thing end

  local all = {}
  for _, object in ipairs(level.objects) do
    local kind = things.kinds[object.type]
    if kind then
      local x, bottom = object.x + object.width / 2, object.y + object.height
      local origin = ("%s at %g, %g"):format(object.type, x, bottom)
      -- A thing stands just clear of the floor.
      table.insert(all, by_origin[origin] or {
        kind = object.type, origin = origin, x = x, y = bottom - kind.h / 2 - 0.01, w = kind.w, h = kind.h, facing = -1,
      })
    end
  end
  return all
end

local function overlap(a, b)
  return math.abs(a.x - b.x) < (a.w + b.w) / 2 and math.abs(a.y - b.y) < (a.h + b.h) / 2
end

---@param dt number
function things.update(dt)
  for _, thing in ipairs(state.things) do
    local kind = things.kinds[thing.kind]
    if not thing.is_gone then
      thing.prev_x = thing.x
      if kind.move then kind.move(thing, dt) end
      if overlap(thing, state.hero) then kind.touch(thing) end
    end
  end
end

return things
