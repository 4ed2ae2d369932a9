-- This file moves the parts of a page. Each movement is worked out from the time since it began, so none needs `state`.
local easing = require "windfall.easing"
local maths = require "maths"

local motion = {}

---A pose says how far a thing is from where it rests. Each field may be left out.
---@alias PagePose { x?: number, y?: number, angle?: number, scale?: number, opacity?: number }

---@class Movement
---@field seconds number
---@field pose fun(share: number): PagePose `share` goes from 0 to 1.

local STEP_SECONDS = 1 / 60

---Goes from 0 to 1, quickly at first.
motion.ease = easing.out_cubic

-- This goes from 0 to a little over 1, and settles there.
local function overshoot(share)
  return 1 + 2.4 * (share - 1) ^ 3 + 1.4 * (share - 1) ^ 2
end

---A card is dealt from below.
---@type Movement
motion.DEAL = {
  seconds = 0.32,
  pose = function(share)
    local left = 1 - overshoot(share)
    return { x = -50 * left, y = 70 * left, angle = -0.25 * left, scale = 1 - 0.3 * left, opacity = share * 3 }
  end,
}

---A small thing springs into place.
---@type Movement
motion.POP = {
  seconds = 0.2,
  pose = function(share) return { scale = 0.5 + 0.5 * overshoot(share), opacity = share * 3 } end,
}

---What has just been marked gives a nod.
---@type Movement
motion.NOD = {
  seconds = 0.16,
  pose = function(share) return { y = 5 * (1 - share), scale = 1 + 0.03 * math.sin(math.pi * share) } end,
}

---What is pressed gives way.
---@type Movement
motion.PRESS = {
  seconds = 0.16,
  pose = function(share) return { scale = 1 - 0.06 * math.sin(math.pi * share) } end,
}

---What is pressed in vain shakes its head.
---@type Movement
motion.REFUSE = {
  seconds = 0.3,
  pose = function(share) return { x = 9 * (1 - share) * math.sin(6 * math.pi * share) } end,
}

local function posed(group, movement, seconds)
  local now = movement.pose(seconds / movement.seconds)
  local before = movement.pose(math.max(seconds - STEP_SECONDS, 0) / movement.seconds)
  local scale = group.scale or 1
  return {
    shape = "group", camera = false, items = group.items,
    x = group.x + (now.x or 0), prev_x = group.x + (before.x or 0),
    y = group.y + (now.y or 0), prev_y = group.y + (before.y or 0),
    angle = now.angle, prev_angle = before.angle,
    scale = scale * (now.scale or 1), prev_scale = scale * (before.scale or 1),
    opacity = maths.clamp(now.opacity or 1, 0, 1),
  }
end

---Returns a group in mid-movement. Before that begins it is hidden, and with reduced motion it is always at rest.
---@param group Item
---@param movement Movement
---@param seconds number Since the movement began.
---@return Snapshot|Item
function motion.play(group, movement, seconds)
  if seconds >= movement.seconds then return group end
  return {
    { hide_in = "full_motion", group },
    seconds >= 0 and { hide_in = "reduced_motion", posed(group, movement, seconds) },
  }
end

---Returns a group that is seen only while it moves, and never with reduced motion.
---@param group Item
---@param movement Movement
---@param seconds number Since the movement began.
---@return Snapshot?
function motion.flourish(group, movement, seconds)
  if seconds < 0 or seconds >= movement.seconds then return nil end
  return { hide_in = "reduced_motion", posed(group, movement, seconds) }
end

---Returns some items that fade in, which is gentle enough for reduced motion.
---@param items Snapshot
---@param share number From 0 to 1. More counts as 1.
---@return Snapshot
function motion.fade_in(items, share)
  if share >= 1 then return items end
  return { shape = "group", camera = false, opacity = math.max(share, 0), items = items }
end

return motion
